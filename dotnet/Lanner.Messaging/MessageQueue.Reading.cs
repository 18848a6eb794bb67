using System.Collections;

namespace System.Messaging;

public partial class MessageQueue
{
    public Message Receive() => InTime(Take(default, InfiniteTimeout, default));

    public Message Receive(MessageQueueTransaction transaction) =>
        InTime(Take(default, InfiniteTimeout, new Enlisting(transaction)));

    public Message Receive(MessageQueueTransactionType transactionType) =>
        InTime(Take(default, InfiniteTimeout, new Enlisting(transactionType)));

    public Message Receive(TimeSpan timeout) => InTime(Take(default, timeout, default));

    public Message Receive(TimeSpan timeout, MessageQueueTransaction transaction) =>
        InTime(Take(default, timeout, new Enlisting(transaction)));

    public Message Receive(TimeSpan timeout, MessageQueueTransactionType transactionType) =>
        InTime(Take(default, timeout, new Enlisting(transactionType)));

    public Message Receive(TimeSpan timeout, Cursor cursor) => ReceiveAt(cursor, timeout, default);

    public Message Receive(TimeSpan timeout, Cursor cursor, MessageQueueTransaction transaction) =>
        ReceiveAt(cursor, timeout, new Enlisting(transaction));

    public Message Receive(TimeSpan timeout, Cursor cursor, MessageQueueTransactionType transactionType) =>
        ReceiveAt(cursor, timeout, new Enlisting(transactionType));

    public Message Peek() => Peek(InfiniteTimeout);

    public Message Peek(TimeSpan timeout) => InTime(Look(default, timeout));

    public Message Peek(TimeSpan timeout, Cursor cursor, PeekAction action) =>
        InTime(PeekAt(OpenReader(receives: false), cursor, action, new Deadline(timeout)));

    public Cursor CreateCursor() => new();

    /// <summary>Peeks at each in turn, so it is no snapshot.</summary>
    public Message[] GetAllMessages()
    {
        Reader from = OpenReader(receives: false);
        var cursor = new Cursor();
        List<Message> all = [];
        for (var action = PeekAction.Current; PeekAt(from, cursor, action, default) is { } message; action = PeekAction.Next)
        {
            all.Add(message);
        }
        return [.. all];
    }

    // In .NET Framework these two are obsolete. They are not marked, since foreach would warn of it.
    public IEnumerator GetEnumerator() => GetMessageEnumerator();

    public MessageEnumerator GetMessageEnumerator() => new(this, stepsBackOnRemoval: true);

    public MessageEnumerator GetMessageEnumerator2() => new(this, stepsBackOnRemoval: false);

    internal Message ReceiveAt(Cursor cursor, TimeSpan timeout, Enlisting transaction) =>
        InTime(ReceiveAt(OpenReader(receives: true), cursor, new Deadline(timeout), transaction));

    private Message? ReceiveAt(Reader from, Cursor cursor, Deadline deadline, Enlisting transaction) =>
        transaction.Run(work => Arguments.NotNull(cursor, nameof(cursor)).Receive(from, deadline, work, Unpacker(from)));

    private Message? PeekAt(Reader from, Cursor cursor, PeekAction action, Deadline deadline) =>
        Show(from, Arguments.NotNull(cursor, nameof(cursor)).Peek(from, Arguments.Defined(action, nameof(action)), deadline));

    private Message? Take(Selection selection, TimeSpan timeout, Enlisting transaction)
    {
        var deadline = new Deadline(timeout);
        Reader from = OpenReader(receives: true);
        return transaction.Run(work => from.Receive(selection, deadline, work, Unpacker(from)));
    }

    private Message? Look(Selection selection, TimeSpan timeout)
    {
        Reader from = OpenReader(receives: false);
        return Show(from, from.Peek(selection, new Deadline(timeout)));
    }

    private Message? Show(Reader from, Response? answer) => answer == null ? null : Unpacker(from)(answer);

    private Func<Response, Message> Unpacker(Reader from) =>
        answer => new Message(new Incoming(from.Manager, answer), filter, (IMessageFormatter?)formatter?.Clone());

    private Message InTime(Message? message) =>
        message ?? throw new MessageQueueException(MessageQueueErrorCode.IOTimeout, $"no message came from {path} in time");
}
