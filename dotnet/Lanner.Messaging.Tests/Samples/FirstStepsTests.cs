namespace Lanner.Messaging.Tests;

/// <summary>The programs with which introductions to MSMQ begin.</summary>
public static class FirstStepsTests
{
    public class Person
    {
        public string Given = "";
        public string Family = "";
    }

    private static MessageQueue OpenOrCreate(string path, bool transactional = false) =>
        MessageQueue.Exists(path) ? new MessageQueue(path) : MessageQueue.Create(path, transactional);

    public static void AQueueThatSentAStringReadsItBackWithNoTargetTypes()
    {
        MessageQueue queue = OpenOrCreate(@".\private$\Greetings");
        queue.Send("Good morning!");
        Equal("Good morning!", Convert.ToString(queue.Receive().Body));
        queue.Close();
        queue.Send("Again");
        Throws<InvalidOperationException>(() => OpenOrCreate(queue.Path).Receive().Body);
    }

    public static void AQueueIsCreatedPurgedAndDeletedAndThenHasNoPermissionsToSet()
    {
        const string Path = @".\private$\Short_Lived";
        MessageQueue.Create(Path).Send("stale");
        Equal(true, MessageQueue.Exists(Path));
        var queue = new MessageQueue(Path);
        queue.Purge();
        queue.Close();
        Equal("", Contents(queue));
        MessageQueue.Delete(Path);
        Equal(false, MessageQueue.Exists(Path));
        Fails(Code.QueueNotFound, () => new MessageQueue(Path).SetPermissions("Ada Lovelace", MessageQueueAccessRights.ReceiveMessage));
    }

    public static void ObjectsAreSentListedAndPurgedAndThenAReceiveTimesOut()
    {
        MessageQueue queue = OpenOrCreate(@".\private$\People");
        queue.Send(new Person { Given = "Ada", Family = "Lovelace" });
        queue.Send(new Message { UseDeadLetterQueue = true, Body = new Person { Given = "Alan", Family = "Turing" } });
        Equal(new[] { "Lovelace", "Turing" }, queue.GetAllMessages().Select(message => ((Person)message.Body).Family).ToArray());
        queue.Purge();
        Fails(Code.IOTimeout, () => queue.Receive(new TimeSpan(0, 0, 0, 0, 40)));
        queue.Close();
    }

    public static void OneTransactionFillsTwoQueues()
    {
        MessageQueue east = OpenOrCreate(@".\private$\East", true);
        MessageQueue west = OpenOrCreate(@".\private$\West", true);
        var transaction = new MessageQueueTransaction();
        transaction.Begin();
        Array.ForEach(["e1", "e2", "e3"], body => east.Send(body, transaction));
        Array.ForEach(["w1", "w2"], body => west.Send(body, transaction));
        Equal("", Contents(east));
        transaction.Commit();
        east.Close();
        west.Close();
        Equal("e1 e2 e3/w1 w2", $"{Contents(east)}/{Contents(west)}");
    }

    public static void AListenerPeeksAndThenReceivesInATransaction()
    {
        const string Path = @".\private$\work";
        using var handled = new System.Collections.Concurrent.BlockingCollection<string>();
        bool hasFailed = false;
        void OnPeeked(object source, PeekCompletedEventArgs _)
        {
            var from = (MessageQueue)source;
            using (MessageQueueTransaction transaction = Begun())
            {
                Message message = from.Receive(transaction);
                Action end = hasFailed ? transaction.Commit : transaction.Abort;
                hasFailed = true;
                end();
                handled.Add($"{message.Label}={(string)message.Body}");
            }
            from.BeginPeek();
        }

        MessageQueue listener = OpenOrCreate(Path, true);
        listener.Formatter = new XmlMessageFormatter(new[] { typeof(string) });
        listener.PeekCompleted += OnPeeked;
        listener.BeginPeek();
        foreach (int number in new[] { 1, 2 })
        {
            using var transaction = new MessageQueueTransaction();
            using MessageQueue queue = OpenOrCreate(Path, true);
            queue.Formatter = new XmlMessageFormatter();
            transaction.Begin();
            queue.Send("job", $"#{number}", transaction);
            transaction.Commit();
        }
        Equal(new[] { "#1=job", "#1=job", "#2=job" }, handled.GetConsumingEnumerable().Take(3).ToArray());
        listener.PeekCompleted -= OnPeeked;
        listener.Close();
        listener.Dispose();
        Equal("", Contents(listener));
    }
}
