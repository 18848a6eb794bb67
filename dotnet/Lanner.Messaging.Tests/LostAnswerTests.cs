namespace Lanner.Messaging.Tests;

public static class LostAnswerTests
{
    public static void ASendArrivesOnceUnderTheIdThatItsSenderSees()
    {
        using var relay = new Relay();
        MessageQueue queue = NewQueue("a");
        var message = new Message("b");
        relay.LoseAnswer("POST /api/messages");
        queue.Send(message);
        relay.LoseRequest("POST /api/messages");
        queue.Send("c");
        Equal(("a b c", "b"), (Contents(queue), (string)queue.PeekById(message.Id).Body));
    }

    public static void WhatCannotBeRepeatedSaysThatItsOutcomeIsUnknown()
    {
        using var relay = new Relay();
        MessageQueue queue = NewQueue();
        relay.LoseAnswer("POST /api/messages");
        Equal(true, Fails(Code.ServiceNotAvailable, () => queue.Send(new Message("a") { Recoverable = false })).OutcomeUnknown);
        Equal("a", Contents(queue));
        relay.LoseAnswer("POST /api/queue/purge");
        Equal(true, Fails(Code.ServiceNotAvailable, queue.Purge).OutcomeUnknown);
    }

    public static void ASendThatWasGivenUpDoesNotSwallowTheNext()
    {
        using var relay = new Relay();
        MessageQueue queue = NewQueue("a");
        LannerClient.ReconnectTimeout = TimeSpan.Zero;
        relay.LoseAnswer("POST /api/messages");
        Equal(true, Fails(Code.ServiceNotAvailable, () => queue.Send("b")).OutcomeUnknown);
        LannerClient.ReconnectTimeout = Soon;
        relay.LoseRequest("POST /api/messages");
        queue.Send("c");
        Equal("a b c", Contents(queue));
    }

    public static void ReceivesLoseNothingRepeatNothingAndKeepTheOrder()
    {
        using var relay = new Relay();
        MessageQueue queue = NewQueue("a", "b", "c", "d");
        relay.LoseAnswer("POST /api/receive");
        Equal("a", queue.Receive().Body);
        relay.LoseAnswer("POST /api/transactions");
        Equal("b", queue.Receive().Body);
        relay.LoseRequest("POST /api/transactions");
        Equal(("c", "d"), ((string)queue.Receive().Body, Contents(queue)));
    }

    public static void AReceiveThatCannotLookUpTheResponseQueueLeavesItsMessage()
    {
        MessageQueue queue = NewQueue();
        queue.Send(new Message("a") { ResponseQueue = queue });
        using var relay = new Relay();
        LannerClient.ReconnectTimeout = TimeSpan.Zero;
        relay.LoseRequest("GET /api/status");
        Equal(false, Fails(Code.ServiceNotAvailable, () => Open(queue.Path).Receive()).OutcomeUnknown);
        Equal("a", Contents(queue));
    }

    public static void AQueueThatWasOnceMissingStillGetsKeys()
    {
        using var relay = new Relay();
        MessageQueue queue = NewTransactionalQueue("a");
        using MessageQueueTransaction transaction = Begun();
        queue.Receive(transaction);
        MessageQueue.Delete(queue.Path);
        Throws<MessageQueueException>(transaction.Commit);
        MessageQueue.Create(queue.Path).Send("b");
        queue.Receive();
        That(relay.Heard.Contains("keyQueue="), "its receive had a key");
    }

    public static void ATransactionCommitsOnce()
    {
        using var relay = new Relay();
        MessageQueue from = NewTransactionalQueue("a", "b");
        MessageQueue to = NewTransactionalQueue();
        using MessageQueueTransaction transaction = Begun();
        relay.LoseAnswer("POST /api/receive");
        to.Send(from.Receive(transaction), transaction);
        relay.LoseAnswer("POST /api/transactions");
        transaction.Commit();
        relay.LoseAnswer("POST /api/transactions");
        to.Send("single", MessageQueueTransactionType.Single);
        Equal(("b", "a single"), (Contents(from), Contents(to)));
    }

    public static void AnAbortThatDoesNotArriveStillFreesItsMessage()
    {
        using var relay = new Relay();
        MessageQueue queue = NewTransactionalQueue("a");
        using MessageQueueTransaction transaction = Begun();
        queue.Receive(transaction);
        relay.LoseRequest("POST /api/leases");
        transaction.Abort();
        Equal("a", queue.Receive(Soon).Body);
    }

    public static void BothPhasesOfAScopeAreRepeatedSafely()
    {
        using var relay = new Relay();
        MessageQueue from = NewTransactionalQueue("a", "b");
        MessageQueue to = NewTransactionalQueue();
        foreach (string phase in new[] { "POST /api/transactions", "POST /api/prepared" })
        {
            relay.LoseAnswer(phase);
            TransactionTests.MoveBeside(new Database(), from, to);
        }
        Equal(("", "a-moved b-moved", "0"), (Contents(from), Contents(to), Server.Ask("prepared")));
    }
}
