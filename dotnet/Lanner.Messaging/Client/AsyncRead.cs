using System.Runtime.ExceptionServices;

namespace Lanner.Messaging.Client;

/// <summary>A BeginReceive or BeginPeek. Each has a thread of its own, since a long wait would starve the shared pool.</summary>
internal sealed class AsyncRead(object? state) : IAsyncResult
{
    private readonly ManualResetEventSlim done = new();
    private Message? message;
    private ExceptionDispatchInfo? failure;

    public object? AsyncState => state;

    public WaitHandle AsyncWaitHandle => done.WaitHandle;

    public bool CompletedSynchronously => false;

    public bool IsCompleted => done.IsSet;

    public static Message End(IAsyncResult asyncResult)
    {
        AsyncRead read = Arguments.NotNull(asyncResult, nameof(asyncResult)) as AsyncRead
            ?? throw new ArgumentException("That result is not from BeginReceive or BeginPeek.", nameof(asyncResult));
        read.done.Wait();
        read.failure?.Throw();
        return read.message!;
    }

    public IAsyncResult Start(Func<Message> read, AsyncCallback completed)
    {
        new Thread(() => Run(read, completed)) { IsBackground = true, Name = "Lanner read" }.Start();
        return this;
    }

    private void Run(Func<Message> read, AsyncCallback completed)
    {
        try
        {
            message = read();
        }
        catch (Exception e)
        {
            failure = ExceptionDispatchInfo.Capture(e);
        }
        done.Set();
        try
        {
            completed(this);
        }
        catch (MessageQueueException e) when (e.MessageQueueErrorCode is MessageQueueErrorCode.IOTimeout or MessageQueueErrorCode.OperationCanceled && message == null)
        {
            // Programs rely on System.Messaging to swallow these when they stop.
        }
        catch (Exception e)
        {
            // As in System.Messaging the process goes on. But a message may have been dropped, or a listener stopped.
            Warnings.Report(message == null ? "a handler threw" : $"a handler threw for the message {message.RawId}", e);
        }
    }
}
