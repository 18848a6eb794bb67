using System.Threading.Tasks;

namespace Lanner.Messaging.Tests;

/// <summary>A textbook's tour: finding queues, and each way to read one.</summary>
public static class TourTests
{
    private static MessageQueue Reading(MessageQueue queue) =>
        new(queue.Path) { Formatter = new XmlMessageFormatter(new string[] { "System.String" }) };

    public static void APublicQueueIsLabelledListedAndOpenedByItsFormatName()
    {
        string formatName;
        using (MessageQueue queue = MessageQueue.Create(@".\Notices"))
        {
            queue.Label = "Notice board";
            Equal(@".\Notices", queue.Path);
            Equal($"PUBLIC={queue.Id}", formatName = queue.FormatName);
        }
        That(MessageQueue.GetPublicQueues().Any(queue => queue.Path == "FormatName:" + formatName), "it is listed");
        Equal(true, MessageQueue.Exists(@".\Notices"));
        new MessageQueue("FormatName:" + formatName).Send("by-id");
        new MessageQueue("Label:Notice board").Send("by-label");
        Equal("by-id by-label", Contents(new MessageQueue(@".\Notices")));
    }

    public static void ALabelledMessageIsReadByItsTypesName()
    {
        MessageQueue queue = NewQueue();
        queue.Send("Ten o'clock", "Time");
        Message message = Reading(queue).Receive();
        Equal(("Time", "Ten o'clock"), (message.Label, (string)message.Body));
    }

    public static void ForeachAndAnEnumeratorRemoveNothing()
    {
        MessageQueue queue = Reading(NewQueue("a", "b"));
        string seen = "";
        foreach (Message message in queue)
        {
            seen += message.Body;
        }
        using (MessageEnumerator messages = queue.GetMessageEnumerator())
        {
            while (messages.MoveNext(TimeSpan.FromMilliseconds(20)))
            {
                seen += messages.Current.Body;
            }
        }
        Equal(("abab", "a b"), (seen, Contents(queue)));
    }

    public static void OneBeginReceiveRaisesOneEvent()
    {
        MessageQueue queue = Reading(NewQueue());
        var arrived = new TaskCompletionSource<object>();
        queue.ReceiveCompleted += new ReceiveCompletedEventHandler((source, e) => arrived.SetResult(((MessageQueue)source).EndReceive(e.AsyncResult).Body));
        queue.BeginReceive();
        queue.Send("first");
        queue.Send("second");
        Equal(("first", "second"), ((string)arrived.Task.Result, Contents(queue)));
    }

    /// <summary>Written for MSMQ's COM objects at first. These are the same steps in System.Messaging.</summary>
    public static void AMailboxIsFoundByLabelAndCategoryAndListedWhenMailArrives()
    {
        var mail = Guid.NewGuid();
        MessageQueue Mailbox(string login)
        {
            MessageQueueEnumerator found = MessageQueue.GetMessageQueueEnumerator(new MessageQueueCriteria { Label = login, Category = mail });
            found.Reset();
            MessageQueue box = found.MoveNext() ? found.Current : MessageQueue.Create(@".\" + login);
            (box.Label, box.Category, box.Formatter) = (login, mail, new ActiveXMessageFormatter());
            return box;
        }

        MessageQueue inbox = Mailbox("grace");
        IAsyncResult notice = inbox.BeginPeek();
        Mailbox("grace").Send(new Message("Lunch?", new ActiveXMessageFormatter()) { Label = "Noon", Priority = MessagePriority.Low });
        Equal("Noon", inbox.EndPeek(notice).Label);
        Mailbox("grace").Send(new Message("Fire!", new ActiveXMessageFormatter()) { Label = "Now", Priority = MessagePriority.Highest });
        using Cursor cursor = inbox.CreateCursor();
        Equal("Fire!", inbox.Peek(Soon, cursor, PeekAction.Current).Body);
        Equal("Lunch?", inbox.Peek(Soon, cursor, PeekAction.Next).Body);
        Fails(Code.IOTimeout, () => inbox.Peek(TimeSpan.Zero, cursor, PeekAction.Next));
    }
}
