namespace Lanner.Messaging.Tests;

public static class TwoMachinesTests
{
    public static void AnotherMachinesQueueIsSentToReadAndAnsweredFrom()
    {
        Server.Ask("join");
        MessageQueue replies = NewQueue();
        replies.SetPermissions("machine:depot", MessageQueueAccessRights.WriteMessage);
        MessageQueue there = Open(@"FormatName:DIRECT=OS:depot\private$\picks");
        LannerClient.UseDirectory(Server.Ask("tls"));
        MessageQueue picks = Open(MessageQueue.Create(@".\private$\picks", true).Path);
        picks.SetPermissions(new MessageQueueAccessControlEntry(new Trustee("shop", null, TrusteeType.Computer), MessageQueueAccessRights.FullControl));
        LannerClient.UseEnvironment();

        var request = new Message("pick") { ResponseQueue = replies };
        using (MessageQueueTransaction transaction = Begun())
        {
            there.Send(request, transaction);
            there.Send("second", transaction);
            transaction.Commit();
        }
        picks.MessageReadPropertyFilter.SourceMachine = true;
        Message arrived = picks.Receive(Soon);
        Equal((request.Id, "shop", replies.FormatName), (arrived.Id, arrived.SourceMachine, arrived.ResponseQueue!.FormatName));
        arrived.ResponseQueue.Send(new Message("picked") { CorrelationId = arrived.Id });
        Equal("picked", replies.ReceiveByCorrelationId(request.Id, Soon).Body);

        using (MessageQueueTransaction transaction = Begun())
        {
            Equal("second", there.Receive(Soon, transaction).Body);
        }
        Equal("second", there.Receive(Soon).Body);
        That(MessageQueue.GetPrivateQueuesByMachine("depot").Any(queue => queue.Path == there.Path), "it is listed");
    }
}
