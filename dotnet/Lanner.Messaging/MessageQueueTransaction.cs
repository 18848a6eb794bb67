namespace System.Messaging;

/// <summary>Sends and receives that count together or not at all. It can be begun again after it has ended.</summary>
public class MessageQueueTransaction : IDisposable
{
    private readonly object guard = new();
    private Work? work;
    private bool commitFailed;
    private bool disposed;

    ~MessageQueueTransaction() => Dispose(false);

    public MessageQueueTransactionStatus Status { get; private set; } = MessageQueueTransactionStatus.Initialized;

    public void Begin()
    {
        lock (guard)
        {
            if (disposed)
            {
                throw new ObjectDisposedException(GetType().Name);
            }
            work = work == null ? new Work() : throw new InvalidOperationException("The transaction has been begun already.");
            commitFailed = false;
            Status = MessageQueueTransactionStatus.Pending;
        }
    }

    /// <summary>If it throws, the transaction is aborted, unless <see cref="MessageQueueException.OutcomeUnknown"/>.</summary>
    public void Commit()
    {
        lock (guard)
        {
            Work ending = End();
            commitFailed = true;
            ending.Commit();
            commitFailed = false;
            Status = MessageQueueTransactionStatus.Committed;
        }
    }

    /// <summary>After a commit that threw it does nothing, so that a catch block can call it.</summary>
    public void Abort()
    {
        lock (guard)
        {
            if (!commitFailed)
            {
                End().Abort();
            }
        }
    }

    private Work End()
    {
        Work ending = work ?? throw new InvalidOperationException("The transaction has not been begun, or has ended.");
        work = null;
        Status = MessageQueueTransactionStatus.Aborted;
        return ending;
    }

    /// <summary>MSMQ acts outside a transaction that is not pending, which loses messages. Here it is an error.</summary>
    internal T Use<T>(Func<Work, T> operation)
    {
        lock (guard)
        {
            return operation(work ?? throw new MessageQueueException(
                MessageQueueErrorCode.TransactionUsage, "the transaction has not been begun, or has ended; call Begin first"));
        }
    }

    public void Dispose()
    {
        Dispose(true);
        GC.SuppressFinalize(this);
    }

    protected virtual void Dispose(bool disposing)
    {
        lock (guard)
        {
            disposed = true;
            Work? ending = work == null ? null : End();
            if (disposing)
            {
                ending?.Abort();
            }
            else if (ending != null)
            {
                ThreadPool.QueueUserWorkItem(_ => ending.Abort()); // A finalizer must not wait for the network.
            }
        }
    }
}
