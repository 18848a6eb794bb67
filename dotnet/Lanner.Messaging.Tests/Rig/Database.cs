using System.Transactions;

namespace Lanner.Messaging.Tests;

/// <summary>Joins the ambient transaction as database drivers do: as its one durable resource, which commits in a single phase.</summary>
internal sealed class Database : ISinglePhaseNotification
{
    public bool Committed { get; private set; }

    /// <summary>Runs where the database would commit, and says whether it does.</summary>
    public Func<bool> AtCommit { get; set; } = () => true;

    public void Enlist() => Transaction.Current.EnlistDurable(Guid.NewGuid(), this, EnlistmentOptions.None);

    public void SinglePhaseCommit(SinglePhaseEnlistment enlistment)
    {
        Committed = AtCommit();
        Action outcome = Committed ? enlistment.Committed : enlistment.Aborted;
        outcome();
    }

    public void Prepare(PreparingEnlistment enlistment) => throw new InvalidOperationException("the transaction was promoted");

    public void Commit(Enlistment enlistment) => enlistment.Done();

    public void Rollback(Enlistment enlistment) => enlistment.Done();

    public void InDoubt(Enlistment enlistment) => enlistment.Done();
}
