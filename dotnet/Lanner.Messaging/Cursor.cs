using System.Globalization;

namespace System.Messaging;

/// <summary>A place in a queue that moves forward. It locks nothing, and outlives a restart. For one call at a time.</summary>
public sealed class Cursor : IDisposable
{
    private string passed = "start";

    /// <summary>The lookup id of its message. Null when it is new, after a receive, and at the end.</summary>
    private long? standsOn;

    private bool disposed;

    internal Cursor()
    {
    }

    public void Close() => disposed = true;

    public void Dispose() => Close();

    internal Response? Peek(Reader from, PeekAction action, Deadline deadline)
    {
        CheckOpen();
        if (action == PeekAction.Next)
        {
            standsOn = standsOn != null ? null : throw new MessageQueueException(
                MessageQueueErrorCode.IllegalCursorAction, "the cursor is on no message; use PeekAction.Current");
        }
        return Read(from.Peek, deadline);
    }

    internal Message? Receive(Reader from, Deadline deadline, Work? transaction, Func<Response, Message> unpack)
    {
        CheckOpen();
        try
        {
            Message? message = null;
            Read((selection, until) => (message = from.Receive(selection, until, transaction, unpack))?.Answer, deadline);
            standsOn = null;
            return message;
        }
        catch (MessageQueueException e) when (e.LannerCode == Reader.Locked)
        {
            throw Taken();
        }
    }

    private Response? Read(Func<Selection, Deadline, Response?> read, Deadline deadline)
    {
        if (standsOn is { } lookupId)
        {
            return read(Selection.At(lookupId), default) ?? throw Taken();
        }
        Response? next = read(new Selection("cursor", passed), deadline);
        if (next != null)
        {
            passed = next.Required("Lanner-Cursor");
            standsOn = long.Parse(next.Required("Lanner-Lookup-Id"), CultureInfo.InvariantCulture);
        }
        return next;
    }

    private static MessageQueueException Taken() =>
        new(MessageQueueErrorCode.MessageAlreadyReceived, "the message at the cursor has been taken, or has expired; go on to the next");

    private void CheckOpen()
    {
        if (disposed)
        {
            throw new ObjectDisposedException(nameof(Cursor));
        }
    }
}
