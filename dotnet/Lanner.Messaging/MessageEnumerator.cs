using System.Collections;

namespace System.Messaging;

/// <summary>Goes through a queue's messages with a cursor. When MoveNext has said false, it starts again at the head.</summary>
public class MessageEnumerator : MarshalByRefObject, IEnumerator, IDisposable
{
    private readonly MessageQueue queue;
    private readonly bool stepsBackOnRemoval;
    private Cursor cursor = new();
    private int steps;
    private bool disposed;

    internal MessageEnumerator(MessageQueue queue, bool stepsBackOnRemoval)
    {
        this.queue = queue;
        this.stepsBackOnRemoval = stepsBackOnRemoval;
    }

    /// <summary>Peeks afresh each time, so it fails if the message has been taken.</summary>
    public Message Current =>
        steps > 0 ? queue.Peek(TimeSpan.Zero, cursor, PeekAction.Current) : throw new InvalidOperationException("It is on no message; call MoveNext.");

    public IntPtr CursorHandle => throw Arguments.NoHandle(nameof(CursorHandle));

    object IEnumerator.Current => Current;

    public bool MoveNext() => MoveNext(TimeSpan.Zero);

    public bool MoveNext(TimeSpan timeout)
    {
        if (disposed)
        {
            throw new ObjectDisposedException(GetType().Name);
        }
        try
        {
            queue.Peek(timeout, cursor, steps == 0 ? PeekAction.Current : PeekAction.Next);
            steps++;
            return true;
        }
        catch (MessageQueueException e) when (e.MessageQueueErrorCode is MessageQueueErrorCode.IOTimeout or MessageQueueErrorCode.IllegalCursorAction)
        {
            Reset();
            return false;
        }
    }

    public Message RemoveCurrent() => RemoveCurrent(TimeSpan.Zero);

    public Message RemoveCurrent(MessageQueueTransaction transaction) => RemoveCurrent(TimeSpan.Zero, transaction);

    public Message RemoveCurrent(MessageQueueTransactionType transactionType) => RemoveCurrent(TimeSpan.Zero, transactionType);

    public Message RemoveCurrent(TimeSpan timeout) => Remove(timeout, default);

    public Message RemoveCurrent(TimeSpan timeout, MessageQueueTransaction transaction) => Remove(timeout, new Enlisting(transaction));

    public Message RemoveCurrent(TimeSpan timeout, MessageQueueTransactionType transactionType) => Remove(timeout, new Enlisting(transactionType));

    /// <summary>Null before MoveNext. It leaves the cursor on the next message.</summary>
    private Message Remove(TimeSpan timeout, Enlisting transaction)
    {
        if (steps == 0)
        {
            return null!;
        }
        Message removed = queue.ReceiveAt(cursor, timeout, transaction);
        steps -= stepsBackOnRemoval ? 1 : 0;
        return removed;
    }

    public void Reset() => (cursor, steps) = (new Cursor(), 0);

    public void Close() => Reset();

    public void Dispose() => Dispose(true);

    protected virtual void Dispose(bool disposing)
    {
        Close();
        disposed = true;
    }
}
