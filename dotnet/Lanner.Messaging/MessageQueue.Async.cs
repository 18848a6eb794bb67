using System.ComponentModel;

namespace System.Messaging;

// Each Begin completes once. Its callback, if it has one, takes the place of the event.
public partial class MessageQueue
{
    public event PeekCompletedEventHandler? PeekCompleted;

    public event ReceiveCompletedEventHandler? ReceiveCompleted;

    /// <summary>The thread on which events are raised.</summary>
    public ISynchronizeInvoke? SynchronizingObject { get; set; }

    public IAsyncResult BeginPeek() => BeginPeek(InfiniteTimeout);

    public IAsyncResult BeginPeek(TimeSpan timeout) => BeginPeek(timeout, null);

    public IAsyncResult BeginPeek(TimeSpan timeout, object? stateObject) => BeginPeek(timeout, stateObject, null);

    public IAsyncResult BeginPeek(TimeSpan timeout, object? stateObject, AsyncCallback? callback) =>
        Begin(receives: false, timeout, stateObject, callback ?? OnPeeked, (from, deadline) => Show(from, from.Peek(default, deadline)));

    /// <summary>As in System.Messaging, <see cref="PeekAction.Next"/> raises ReceiveCompleted.</summary>
    public IAsyncResult BeginPeek(TimeSpan timeout, Cursor cursor, PeekAction action, object? state, AsyncCallback? callback)
    {
        Arguments.NotNull(cursor, nameof(cursor));
        AsyncCallback raise = Arguments.Defined(action, nameof(action)) == PeekAction.Next ? OnReceived : OnPeeked;
        return Begin(receives: false, timeout, state, callback ?? raise, (from, deadline) => PeekAt(from, cursor, action, deadline));
    }

    public IAsyncResult BeginReceive() => BeginReceive(InfiniteTimeout);

    public IAsyncResult BeginReceive(TimeSpan timeout) => BeginReceive(timeout, null);

    public IAsyncResult BeginReceive(TimeSpan timeout, object? stateObject) => BeginReceive(timeout, stateObject, null);

    public IAsyncResult BeginReceive(TimeSpan timeout, object? stateObject, AsyncCallback? callback) =>
        Begin(receives: true, timeout, stateObject, callback ?? OnReceived, (from, deadline) => from.Receive(default, deadline, null, Unpacker(from)));

    public IAsyncResult BeginReceive(TimeSpan timeout, Cursor cursor, object? state, AsyncCallback? callback)
    {
        Arguments.NotNull(cursor, nameof(cursor));
        return Begin(receives: true, timeout, state, callback ?? OnReceived, (from, deadline) => ReceiveAt(from, cursor, deadline, default));
    }

    public Message EndPeek(IAsyncResult asyncResult) => AsyncRead.End(asyncResult);

    public Message EndReceive(IAsyncResult asyncResult) => AsyncRead.End(asyncResult);

    private IAsyncResult Begin(bool receives, TimeSpan timeout, object? state, AsyncCallback completed, Func<Reader, Deadline, Message?> read)
    {
        var deadline = new Deadline(timeout);
        Reader from = OpenReader(receives); // On this thread, so that a Close that follows ends the read.
        // MSMQ opens the queue here. A handler that begins again after each failure would otherwise spin on a missing one.
        from.Verify();
        return new AsyncRead(state).Start(() => InTime(read(from, deadline)), completed);
    }

    private void OnPeeked(IAsyncResult result) => Raise(PeekCompleted, new PeekCompletedEventArgs(result));

    private void OnReceived(IAsyncResult result) => Raise(ReceiveCompleted, new ReceiveCompletedEventArgs(result));

    private void Raise(Delegate? handlers, EventArgs arguments)
    {
        if (handlers != null && SynchronizingObject is { InvokeRequired: true } thread)
        {
            thread.BeginInvoke(handlers, [this, arguments]);
        }
        else if (arguments is PeekCompletedEventArgs peeked)
        {
            ((PeekCompletedEventHandler?)handlers)?.Invoke(this, peeked);
        }
        else
        {
            ((ReceiveCompletedEventHandler?)handlers)?.Invoke(this, (ReceiveCompletedEventArgs)arguments);
        }
    }
}
