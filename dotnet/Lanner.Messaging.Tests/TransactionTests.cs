using System.Diagnostics;
using System.Transactions;

namespace Lanner.Messaging.Tests;

public static class TransactionTests
{
    private const MessageQueueTransactionType Automatic = MessageQueueTransactionType.Automatic;

    public static void AnAbortPutsBackAndACommitMoves()
    {
        MessageQueue from = NewTransactionalQueue("a", "b");
        MessageQueue to = NewTransactionalQueue();
        using var transaction = new MessageQueueTransaction();
        transaction.Begin();
        to.Send(from.Receive(transaction), transaction);
        Equal("b", Contents(from));
        transaction.Abort();
        Equal((MessageQueueTransactionStatus.Aborted, "a b", ""), (transaction.Status, Contents(from), Contents(to)));
        transaction.Begin();
        Message moved = from.Receive(transaction);
        to.Send(moved, transaction);
        string id = moved.Id;
        to.Send(from.Receive(transaction), transaction);
        from.Close();
        transaction.Commit();
        Equal((2, "", "a b"), (moved.DeliveryCount, Contents(from), Contents(to)));
        to.MessageReadPropertyFilter.SetAll();
        Message[] both = to.GetAllMessages();
        Equal((id, true, false, true), (both[0].Id, both[0].IsFirstInTransaction, both[0].IsLastInTransaction, both[1].IsLastInTransaction));
        That(both[0].TransactionId != "" && both[0].TransactionId == both[1].TransactionId, "they share a transaction id");
    }

    public static void MisuseIsAnErrorAndNeverASendOutsideTheTransaction()
    {
        MessageQueue queue = NewTransactionalQueue("a");
        var transaction = new MessageQueueTransaction();
        Throws<InvalidOperationException>(transaction.Abort);
        Fails(Code.TransactionUsage, () => queue.Send("b", transaction));
        Fails(Code.TransactionUsage, () => queue.Send(new Message("b") { Recoverable = false }));
        transaction.Begin();
        Throws<InvalidOperationException>(transaction.Begin);
        Fails(Code.QueueNotFound, () => Open(@".\private$\missing").Send("b", transaction));
        queue.Receive(transaction);
        transaction.Dispose();
        Throws<ObjectDisposedException>(transaction.Begin);
        Equal("a", Contents(queue));
    }

    public static void ARefusedCommitPutsBackWhatWasReceived()
    {
        MessageQueue from = NewTransactionalQueue("a");
        MessageQueue full = NewTransactionalQueue();
        full.MaximumQueueSize = 0;
        using MessageQueueTransaction transaction = Begun();
        full.Send(from.Receive(transaction), transaction);
        Fails(Code.InsufficientResources, transaction.Commit);
        transaction.Abort();
        Equal((MessageQueueTransactionStatus.Aborted, "a"), (transaction.Status, Contents(from)));
    }

    public static void AKilledProgramLetsGoOfItsMessageAndItsQueue()
    {
        MessageQueue queue = NewTransactionalQueue("a");
        using (Process other = Program.StartHolding(queue.Path))
        {
            Equal(("a", false), (other.StandardOutput.ReadLine(), queue.CanRead));
            other.Kill();
        }
        That(SpinWait.SpinUntil(() => queue.CanRead, Soon), "the queue is free");
        Equal(2, queue.Receive(Soon).DeliveryCount);
    }

    public static void AScopeByItselfCommitsOnlyIfItIsCompleted()
    {
        MessageQueue queue = NewTransactionalQueue("a");
        using (new TransactionScope())
        {
            queue.Receive(Automatic);
            queue.Send("dropped", Automatic);
        }
        Equal("a", Contents(queue));
        using (var scope = new TransactionScope())
        {
            queue.Send(queue.Receive(Automatic).Body + "2", Automatic);
            scope.Complete();
        }
        queue.Send("unscoped", Automatic);
        Equal("a2 unscoped", Contents(queue));
    }

    public static void ItIsPreparedOnDiskWhenTheDatabaseCommitsAndFollowsItsRefusal()
    {
        MessageQueue queue = NewTransactionalQueue("a");
        string prepared = "";
        var database = new Database { AtCommit = () => (prepared = Server.Ask("prepared")) == "" };
        Throws<TransactionAbortedException>(() => MoveBeside(database, queue, queue));
        Equal(("1", "a", "0"), (prepared, (string)queue.Peek(Soon).Body, Server.Ask("prepared")));
    }

    public static void ARefusalByTheQueueManagerKeepsTheDatabaseFromCommitting()
    {
        MessageQueue from = NewTransactionalQueue("a");
        MessageQueue full = NewTransactionalQueue();
        full.MaximumQueueSize = 0;
        var database = new Database();
        Throws<TransactionAbortedException>(() => MoveBeside(database, from, full));
        Equal((false, "a"), (database.Committed, Contents(from)));
    }

    internal static void MoveBeside(Database database, MessageQueue from, MessageQueue to)
    {
        using var scope = new TransactionScope();
        database.Enlist();
        to.Send(from.Receive(Automatic).Body + "-moved", Automatic);
        scope.Complete();
    }
}
