using System.Transactions;

namespace Lanner.Messaging.Tests;

/// <summary>The ways in which articles on transactions send a message that must not be lost.</summary>
public static class ReliableMessagingTests
{
    public static void RecoverableIsSetOnTheQueueOrOnTheMessage()
    {
        var queue = new MessageQueue { Path = NewQueue().Path };
        queue.DefaultPropertiesToSend.Recoverable = true;
        queue.Send("by default", "one");
        queue.Send(new Message { Body = "by itself", Label = "two", Recoverable = true });
        queue.Close();
        queue.MessageReadPropertyFilter.Recoverable = true;
        Equal(new[] { ("one", true), ("two", true) }, queue.GetAllMessages().Select(message => (message.Label, message.Recoverable)).ToArray());
    }

    public static void AQueueIsMadeTransactionalUnderItsMachinesName()
    {
        MessageQueue.Create(@"shop\Private$\Ledger", true);
        Equal(true, new MessageQueue(@".\private$\ledger").Transactional);
    }

    public static void LabelledSendsCommitTogetherOrSingly()
    {
        var left = new MessageQueue { Path = NewTransactionalQueue().Path };
        var right = new MessageQueue { Path = NewTransactionalQueue().Path };
        MessageQueueTransaction transaction = Begun();
        left.Send("debit", "L", transaction);
        right.Send("credit", "R", transaction);
        left.Send("single", "S", MessageQueueTransactionType.Single);
        transaction.Commit();
        Equal((MessageQueueTransactionStatus.Committed, "single debit", "credit"), (transaction.Status, Contents(left), Contents(right)));
    }

    /// <summary>TransactionScope stands where COM+ had SetComplete and SetAbort.</summary>
    public static void AnAutomaticSendFollowsTheDatabase()
    {
        MessageQueue queue = NewTransactionalQueue();
        foreach (bool completes in new[] { false, true })
        {
            var database = new Database();
            using (var scope = new TransactionScope())
            {
                database.Enlist();
                queue.Send($"order-{completes}", "Order", MessageQueueTransactionType.Automatic);
                queue.Close();
                if (completes)
                {
                    scope.Complete();
                }
            }
            Equal(completes, database.Committed);
        }
        Equal("order-True", Open(queue.Path).Receive(Soon).Body);
        Equal("", Contents(queue));
    }
}
