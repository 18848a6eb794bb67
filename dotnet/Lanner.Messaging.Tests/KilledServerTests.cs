using System.Threading.Tasks;

namespace Lanner.Messaging.Tests;

/// <summary>A start takes a second or more, so each test has several things under way at its one kill.</summary>
public static class KilledServerTests
{
    public static void WhatWasOpenGoesOnWhereNobodyElseHasTakenIt()
    {
        MessageQueue idle = NewQueue();
        IAsyncResult waiting = idle.BeginReceive();
        MessageQueue from = NewTransactionalQueue("a", "b");
        MessageQueue to = NewTransactionalQueue();
        using MessageQueueTransaction lucky = Begun(), robbed = Begun();
        to.Send(from.Receive(lucky), lucky);
        Message taken = from.Receive(robbed);
        string takenId = taken.Id;
        to.Send(taken, robbed);
        var alone = new MessageQueue(NewQueue("x").Path, sharedModeDenyReceive: true);
        Equal(true, alone.CanRead);

        Server.Ask("kill");
        LannerClient.ReconnectTimeout = TimeSpan.FromMinutes(1);
        Task sending = Task.Run(() => idle.Send("meanwhile"));
        Server.Ask("start");

        sending.Wait();
        Equal("meanwhile", idle.EndReceive(waiting).Body);
        from.ReceiveById(takenId);
        Equal(false, Fails(Code.TransactionSequence, robbed.Commit).OutcomeUnknown);
        lucky.Commit();
        Equal(("", "a"), (Contents(from), Contents(to)));
        Equal(("x", false), (alone.Receive().Label, Open(alone.Path).CanRead));
    }

    public static void CallsWhoseAnswersDiedWithTheServerHappenOnce()
    {
        using var relay = new Relay();
        MessageQueue granted = NewQueue("g1", "g2");
        granted.SetPermissions("alice", MessageQueueAccessRights.ReceiveMessage);
        LannerClient.UseUrl($"http://127.0.0.1:{relay.Port}", "alice", Server.AlicesPassword);
        MessageQueue hers = Open(granted.Path);
        using MessageQueueTransaction onlyReceiving = Begun();
        hers.Receive(onlyReceiving);

        LannerClient.UseUrl($"http://127.0.0.1:{relay.Port}", null, Server.Token);
        MessageQueue keyless = NewQueue("j0", "j1", "j2", "j3");
        relay.Deny("GET /api/key"); // As for another machine's journal.
        keyless.Receive();
        using MessageQueueTransaction doubtful = Begun();
        keyless.Receive(doubtful);
        MessageQueue sent = NewQueue();
        MessageQueue removed = NewQueue("r1", "r2");
        MessageQueue spared = NewQueue("s1", "s2");
        MessageQueue from = NewTransactionalQueue("t", "consumed", "scoped");
        MessageQueue to = NewTransactionalQueue();
        using MessageQueueTransaction moving = Begun(), consuming = Begun();
        to.Send(from.Receive(moving), moving);
        from.Receive(consuming);

        using var cut = new SemaphoreSlim(0);
        using var restarted = new ManualResetEventSlim();
        void Stall()
        {
            cut.Release();
            restarted.Wait();
        }
        Task<object?> Stalled(Action arm, Func<object?> call)
        {
            arm();
            Task<object?> task = Task.Factory.StartNew(call, TaskCreationOptions.LongRunning);
            That(cut.Wait(Soon), "the call has come to its fault");
            return task;
        }
        static Func<object?> Done(Action call) => () =>
        {
            call();
            return "done";
        };

        var database = new Database { AtCommit = () => Done(Stall)() != null };
        Task<object?>[] calls =
        [
            Stalled(() => relay.LoseAnswer("POST /api/messages", Stall), Done(() => sent.Send("once"))),
            Stalled(() => relay.LoseAnswer("POST /api/transactions", Stall), () => removed.Receive().Body),
            Stalled(() => relay.LoseRequest("POST /api/transactions", Stall), () => spared.Receive().Body),
            Stalled(() => relay.LoseAnswer("POST /api/transactions", Stall), Done(moving.Commit)),
            Stalled(() => relay.LoseAnswer("POST /api/transactions", Stall), Done(consuming.Commit)),
            Stalled(() => relay.LoseAnswer("POST /api/transactions", Stall), Done(onlyReceiving.Commit)),
            Stalled(() => relay.LoseAnswer("POST /api/leases", Stall), () => Throws<MessageQueueException>(doubtful.Commit).OutcomeUnknown),
            Stalled(() => relay.LoseAnswer("POST /api/leases", Stall), () => keyless.Receive().Body),
            Stalled(() => relay.LoseRequest("POST /api/leases", Stall), () => keyless.Receive().Body),
            Stalled(() => { }, Done(() => TransactionTests.MoveBeside(database, from, to))),
        ];
        Server.Restart();
        restarted.Set();

        Equal(new object[] { "done", "r1", "s1", "done", "done", "done", true, "j2", "j3", "done" }, Task.WhenAll(calls).Result);
        Equal(("once", "r2", "s2", "", "t scoped-moved"), (Contents(sent), Contents(removed), Contents(spared), Contents(from), Contents(to)));
        Equal(("", "g2"), (Contents(keyless), Contents(hers)));
    }
}
