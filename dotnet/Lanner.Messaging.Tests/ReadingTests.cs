using System.Diagnostics;
using System.Threading.Tasks;

namespace Lanner.Messaging.Tests;

public static class ReadingTests
{
    private sealed class Uncloneable : IMessageFormatter
    {
        public bool CanRead(Message message) => false;

        public object Read(Message message) => "";

        public void Write(Message message, object obj)
        {
        }

        public object Clone() => throw new NotImplementedException();
    }

    public static void AReceiveThatItsFormatterFailsLeavesItsMessage()
    {
        MessageQueue queue = NewTransactionalQueue("a");
        queue.Formatter = new Uncloneable();
        using MessageQueueTransaction transaction = Begun();
        Throws<NotImplementedException>(() => queue.Receive(Soon));
        Equal("a", Contents(queue));
        Throws<NotImplementedException>(() => queue.Receive(Soon, queue.CreateCursor()));
        Throws<NotImplementedException>(() => queue.EndReceive(queue.BeginReceive(Soon)));
        Throws<NotImplementedException>(() => queue.Receive(Soon, transaction));
        transaction.Commit();
        Equal("a", Contents(queue));
    }

    private static readonly TimeSpan Now = TimeSpan.Zero;

    private sealed class Listener : TraceListener
    {
        public TaskCompletionSource<string> Line { get; } = new(TaskCreationOptions.RunContinuationsAsynchronously);

        public override void Write(string heading)
        {
        }

        public override void WriteLine(string line) => Line.TrySetResult(line);
    }

    public static void ACursorHasMsmqsStepsAndErrors()
    {
        MessageQueue queue = NewQueue("a", "b", "c", "d");
        Cursor cursor = queue.CreateCursor();
        Fails(Code.IllegalCursorAction, () => queue.Peek(Now, cursor, PeekAction.Next));
        Equal("a", queue.Peek(Now, cursor, PeekAction.Current).Body);
        Equal("b", queue.Peek(Now, cursor, PeekAction.Next).Body);
        Equal("b", queue.Receive(Now, cursor).Body);
        Fails(Code.IllegalCursorAction, () => queue.Peek(Now, cursor, PeekAction.Next));
        using MessageQueueTransaction rival = Begun();
        queue.ReceiveById(queue.Peek(Now, cursor, PeekAction.Current).Id, rival);
        Fails(Code.MessageAlreadyReceived, () => queue.Peek(Now, cursor, PeekAction.Current));
        Fails(Code.MessageAlreadyReceived, () => queue.Receive(Now, cursor));
        Equal("d", queue.Peek(Now, cursor, PeekAction.Next).Body);
        IAsyncResult waiting = queue.BeginPeek(Soon, cursor, PeekAction.Next, null, null);
        queue.Send(new Message("urgent") { Priority = MessagePriority.Highest });
        Equal("urgent", queue.EndPeek(waiting).Body);
        cursor.Dispose();
        Throws<ObjectDisposedException>(() => queue.Peek(Now, cursor, PeekAction.Current));
    }

    public static void EnumeratorsKeepTheirQuirks()
    {
        MessageQueue queue = NewQueue("a", "b", "c", "d");
        MessageEnumerator second = queue.GetMessageEnumerator2();
        Equal(null, second.RemoveCurrent());
        Throws<InvalidOperationException>(() => second.Current);
        Equal((true, "a", "b"), (second.MoveNext(), second.RemoveCurrent().Label, second.RemoveCurrent().Label));
        Equal((false, true, "c"), (second.MoveNext(), second.MoveNext(), second.Current.Label));
        string removed = "";
        for (MessageEnumerator first = queue.GetMessageEnumerator(); first.MoveNext();)
        {
            removed += first.RemoveCurrent().Label;
        }
        Equal("cd", removed);
    }

    public static void LookUpsFindTheirMessageOrSayThatThereIsNone()
    {
        MessageQueue queue = NewQueue("a", "b", "c");
        Message b = queue.PeekByLookupId(MessageLookupAction.Next, queue.PeekByLookupId(MessageLookupAction.First, 0).LookupId);
        Equal(("b", "a"), (queue.PeekById(b.Id).Label, queue.PeekByLookupId(MessageLookupAction.Previous, b.LookupId).Label));
        Equal("c", queue.ReceiveByLookupId(MessageLookupAction.Last, 0, MessageQueueTransactionType.Single).Label);
        Equal("b", queue.ReceiveByLookupId(b.LookupId).Label);
        Throws<InvalidOperationException>(() => queue.PeekByLookupId(b.LookupId));
        Throws<InvalidOperationException>(() => queue.ReceiveById(b.Id));
        Throws<InvalidOperationException>(() => queue.PeekById("no id"));
        Fails(Code.IOTimeout, () => queue.PeekByCorrelationId(b.Id, Now));
        Equal("a", Contents(queue));
    }

    public static void ACallbackReplacesTheEventAndHearsOfATimeout()
    {
        MessageQueue queue = NewQueue();
        bool raised = false;
        queue.ReceiveCompleted += (_, _) => raised = true;
        var called = new TaskCompletionSource<IAsyncResult>();
        queue.BeginReceive(Now, "state", called.SetResult);
        Fails(Code.IOTimeout, () => queue.EndReceive(called.Task.Result));
        Equal(("state", false), ((string)called.Task.Result.AsyncState, raised));
        Task<Message> next = Task.Factory.FromAsync(queue.BeginReceive(), queue.EndReceive);
        queue.Send("a");
        Equal("a", next.Result.Body);
        Fails(Code.QueueNotFound, () => Open(@".\private$\missing").BeginReceive());
    }

    public static void AHandlerThatThrowsIsReportedWithItsMessagesId()
    {
        MessageQueue queue = NewQueue("a");
        string id = queue.Peek().Id;
        using var listener = new Listener();
        Trace.Listeners.Add(listener);
        queue.ReceiveCompleted += (_, e) => throw new FormatException((string)e.Message.Body);
        queue.BeginReceive();
        string reported = listener.Line.Task.Result;
        Trace.Listeners.Remove(listener);
        That(reported.Contains(id), $"<{reported}> has the id");
    }

    public static void ClosingEndsAWaitingReceiveWhichThenTakesNothing()
    {
        MessageQueue queue = NewQueue();
        IAsyncResult waiting = queue.BeginReceive();
        queue.Close();
        Fails(Code.OperationCanceled, () => queue.EndReceive(waiting));
        queue.Send("a");
        Equal("a", queue.Receive(Soon).Body);
    }

    public static void ThreadsThatShareAQueueGetEachMessageOnce()
    {
        MessageQueue queue = NewQueue();
        Task<string[]>[] threads = Enumerable.Range(0, 4).Select(thread => Task.Factory.StartNew(() => Enumerable.Range(0, 25).Select(number =>
        {
            queue.Send($"{thread}.{number}");
            return (string)queue.Receive(Soon).Body;
        }).ToArray(), TaskCreationOptions.LongRunning)).ToArray();
        Equal((100, ""), (threads.SelectMany(thread => thread.Result).Distinct().Count(), Contents(queue)));
    }
}
