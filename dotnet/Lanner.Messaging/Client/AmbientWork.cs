using System.Transactions;

namespace Lanner.Messaging.Client;

/// <summary>
/// The queue manager's part in a TransactionScope. It enlists as volatile, since a second durable resource would need
/// the DTC. So it is prepared before a database commits, and committed after.
/// </summary>
internal sealed class AmbientWork : ISinglePhaseNotification
{
    private static readonly Dictionary<string, AmbientWork> Open = [];

    private readonly Work work = new();
    private readonly string key;
    private Prepared? prepared;

    private AmbientWork(string key) => this.key = key;

    /// <summary>Null outside any scope.</summary>
    public static Work? Current()
    {
        if (Transaction.Current is not { } transaction)
        {
            return null;
        }
        TransactionInformation information = transaction.TransactionInformation;
        if (information.Status != TransactionStatus.Active)
        {
            throw new MessageQueueException(MessageQueueErrorCode.TransactionEnlist, "the ambient transaction has ended, or has timed out");
        }
        AmbientWork? joined;
        lock (Open)
        {
            if (Open.TryGetValue(information.LocalIdentifier, out joined))
            {
                return joined.work;
            }
            Open[information.LocalIdentifier] = joined = new AmbientWork(information.LocalIdentifier);
        }
        try
        {
            // Outside the lock, which a notification takes while it holds the transaction's own.
            transaction.EnlistVolatile(joined, EnlistmentOptions.None);
            return joined.work;
        }
        catch (Exception e) when (e is TransactionException or InvalidOperationException)
        {
            joined.Leave().Abort();
            throw new MessageQueueException(MessageQueueErrorCode.TransactionEnlist, "cannot join the ambient transaction: " + e.Message, e);
        }
    }

    private Work Leave()
    {
        lock (Open)
        {
            Open.Remove(key);
        }
        return work;
    }

    public void SinglePhaseCommit(SinglePhaseEnlistment enlistment)
    {
        try
        {
            Leave().Commit();
        }
        catch (MessageQueueException e)
        {
            Action<Exception> report = e.OutcomeUnknown ? enlistment.InDoubt : enlistment.Aborted;
            report(e);
            return;
        }
        enlistment.Committed();
    }

    public void Prepare(PreparingEnlistment enlistment)
    {
        try
        {
            prepared = Leave().Prepare();
        }
        catch (MessageQueueException e)
        {
            enlistment.ForceRollback(e);
            return;
        }
        enlistment.Prepared();
    }

    public void Commit(Enlistment enlistment)
    {
        prepared?.Decide(commit: true);
        enlistment.Done();
    }

    public void Rollback(Enlistment enlistment)
    {
        Leave().Abort();
        prepared?.Decide(commit: false);
        enlistment.Done();
    }

    public void InDoubt(Enlistment enlistment)
    {
        if (prepared != null)
        {
            Warnings.Report($"a transaction is in doubt; find out what the database did, and run: lanner transaction resolve {prepared.Xid}", null);
        }
        enlistment.Done();
    }
}
