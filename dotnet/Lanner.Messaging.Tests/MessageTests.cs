namespace Lanner.Messaging.Tests;

public static class MessageTests
{
    private const string SomeId = @"0b6f3c1e-52a4-4f0d-9a77-3d1c5e8b2f90\17";

    public static void EveryPropertyArrivesAloneAndInATransaction()
    {
        MessageQueue queue = NewQueue();
        MessageQueue replies = NewQueue();
        queue.MessageReadPropertyFilter.SetAll();
        foreach (var type in new[] { MessageQueueTransactionType.None, MessageQueueTransactionType.Single })
        {
            var sent = new Message("body")
            {
                Label = "Zürich + 100% \"\r\n😀", Priority = MessagePriority.High, AppSpecific = -5, Extension = [0, 251, 255], CorrelationId = SomeId,
                ResponseQueue = replies, AdministrationQueue = replies, TimeToBeReceived = TimeSpan.FromHours(2), UseJournalQueue = true,
                UseDeadLetterQueue = false, UseAuthentication = true, Headers = { ["a&b"] = "c=d é" },
            };
            queue.Send(sent, type);
            Message got = queue.Receive();
            Equal((sent.Id, sent.Label, sent.Priority, -5, SomeId, "body"), (got.Id, got.Label, got.Priority, got.AppSpecific, got.CorrelationId, (string)got.Body));
            Equal(sent.Extension, got.Extension);
            Equal((2.0, Message.InfiniteTimeout, "c=d é"), (Math.Round(got.TimeToBeReceived.TotalHours, 1), got.TimeToReachQueue, got.Headers["a&b"]));
            Equal((true, true, false, true), (got.Recoverable, got.UseJournalQueue, got.UseDeadLetterQueue, got.Authenticated));
            Equal(("FORMATNAME:" + replies.FormatName, queue.FormatName, "shop"), (got.ResponseQueue!.Path, got.DestinationQueue.FormatName, got.SourceMachine));
            Equal((MessageType.Normal, AcknowledgeTypes.None, ""), (got.MessageType, got.AcknowledgeType, Contents(replies)));
            That((DateTime.Now - got.SentTime).Duration().TotalMinutes < 2 && got.ArrivedTime >= got.SentTime, "its times are local");
        }
    }

    public static void TheFilterDecidesWhatIsReadAndForwarded()
    {
        MessageQueue queue = NewQueue();
        queue.Send(new Message("a") { Label = "kept", AppSpecific = 7 });
        Message got = queue.Receive();
        Throws<InvalidOperationException>(() => got.AppSpecific);
        queue.Send(got);
        queue.MessageReadPropertyFilter = new MessagePropertyFilter { AppSpecific = true, Label = true, CorrelationId = true };
        got = queue.Peek();
        Equal((0, "kept", $@"{Guid.Empty}\0", "a"), (got.AppSpecific, got.Label, got.CorrelationId, Contents(queue)));
        Throws<InvalidOperationException>(() => got.BodyStream);
    }

    public static void BadValuesAreRefused()
    {
        var message = new Message();
        Throws<InvalidOperationException>(() => message.CorrelationId = "order-17");
        Throws<InvalidOperationException>(() => message.LookupId);
        Throws<ArgumentException>(() => message.TimeToBeReceived = TimeSpan.FromSeconds(-1));
        Throws<System.ComponentModel.InvalidEnumArgumentException>(() => message.Priority = (MessagePriority)8);
        Throws<NotSupportedException>(() => message.SenderCertificate = [1]);
        Throws<ArgumentException>(() => NewQueue().Receive(Message.InfiniteTimeout));
        Fails((Code)unchecked((int)0xC00E005D), () => NewQueue().Send("a", new string('x', 250)));
    }

    public static void DefaultsApplyOnlyToWhatIsNoMessage()
    {
        MessageQueue queue = NewQueue();
        queue.DefaultPropertiesToSend = new DefaultPropertiesToSend { Label = "usual", Priority = MessagePriority.Lowest, Recoverable = false };
        queue.MessageReadPropertyFilter.Recoverable = true;
        queue.Send("a", "special");
        queue.Send("b");
        queue.Send(new Message("c"));
        Equal(new[] { ("", true), ("special", false), ("usual", false) }, queue.GetAllMessages().Select(each => (each.Label, each.Recoverable)).ToArray());
    }

    public static void AcknowledgmentsJournalsAndDeadLettersAreReadAsInMsmq()
    {
        MessageQueue queue = NewQueue();
        MessageQueue receipts = NewQueue();
        queue.UseJournalQueue = true;
        var taken = new Message("taken") { AdministrationQueue = receipts, AcknowledgeType = AcknowledgeTypes.FullReceive };
        queue.Send(taken);
        Equal(AcknowledgeTypes.FullReceive, queue.Receive().AcknowledgeType);
        Equal(Acknowledgment.Receive, receipts.ReceiveByCorrelationId(taken.Id.ToUpperInvariant(), Soon).Acknowledgment);
        Equal("taken", Contents(Open(queue.Path + @"\Journal$")));
        Equal("taken", Contents(Open("FormatName:" + Open(queue.Path + @"\Journal$").FormatName)));
        var late = new Message("late") { TimeToBeReceived = TimeSpan.FromMilliseconds(1) };
        queue.Send(late);
        Message dead = Open("FormatName:" + Open(@".\Deadletter$").FormatName).ReceiveById(late.Id, Soon);
        Equal((Acknowledgment.ReceiveTimeout, MessageType.Acknowledgment, "late"), (dead.Acknowledgment, dead.MessageType, (string)dead.Body));
    }

    public static void LargeBodiesAndExtensionsArriveWhole()
    {
        MessageQueue queue = NewQueue();
        queue.MessageReadPropertyFilter.Extension = true;
        var bytes = new byte[5 << 20];
        new Random(1).NextBytes(bytes);
        using MessageQueueTransaction transaction = Begun();
        queue.Send(new Message { BodyStream = new MemoryStream(bytes) { Position = 9 } });
        queue.Send(new Message { BodyStream = new MemoryStream(bytes) }, transaction);
        queue.Send(new Message { BodyStream = new MemoryStream(bytes) }, transaction);
        transaction.Commit();
        for (int i = 0; i < 3; i++)
        {
            That(Convert.ToBase64String(((MemoryStream)queue.Receive().BodyStream).ToArray()) == Convert.ToBase64String(bytes), "it is whole");
        }
        byte[] extension = bytes.Take(63_000).ToArray();
        queue.Send(new Message { Extension = extension });
        Equal(extension, queue.Receive().Extension);
    }
}
