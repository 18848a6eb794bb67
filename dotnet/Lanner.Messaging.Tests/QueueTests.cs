namespace Lanner.Messaging.Tests;

public static class QueueTests
{
    public static void SettingsAreWrittenAtOnceAndCachedUntilRefresh()
    {
        MessageQueue queue = NewQueue();
        MessageQueue other = Open(queue.Path);
        Equal(("", MessageQueue.InfiniteQueueSize, EncryptionRequired.Optional), (other.Label, other.MaximumQueueSize, other.EncryptionRequired));
        var category = Guid.NewGuid();
        (queue.Label, queue.Category, queue.BasePriority, queue.Authenticate) = ("a \"Zürich\" \\ label", category, -7, true);
        (queue.MaximumQueueSize, queue.MaximumJournalSize, queue.EncryptionRequired) = (64, 32, EncryptionRequired.Body);
        Equal("", other.Label);
        other.Refresh();
        Equal((queue.Label, category, (short)-7, true), ("a \"Zürich\" \\ label", other.Category, other.BasePriority, other.Authenticate));
        Equal((64L, 32L, EncryptionRequired.Body), (other.MaximumQueueSize, other.MaximumJournalSize, other.EncryptionRequired));
        That((DateTime.Now - other.CreateTime).Duration().TotalMinutes < 2 && other.LastModifyTime.Millisecond == 0, "times are local, in seconds");
        Throws<ArgumentException>(() => queue.MaximumQueueSize = -1);
        Throws<NotSupportedException>(() => queue.MulticastAddress = "234.1.1.1:8001");
    }

    public static void PathsAreCheckedAsInSystemMessaging()
    {
        Throws<ArgumentException>(() => MessageQueue.Create("orders"));
        Throws<ArgumentException>(() => MessageQueue.Create(@".\Journal$"));
        Throws<ArgumentException>(() => new MessageQueue().Path = @"c:\dir\Private$\q");
        Throws<InvalidOperationException>(() => MessageQueue.Exists(@"FormatName:DIRECT=OS:.\private$\q"));
        Throws<InvalidOperationException>(() => new MessageQueue("Label:nobody").Send("a"));
        Equal(false, MessageQueue.Exists("Label:nobody"));
        Fails(Code.QueueExists, () => MessageQueue.Create(NewQueue().Path));
        Fails(Code.IllegalQueuePathName, () => MessageQueue.Create(@".\private$\q;sub"));
        Fails(Code.IllegalFormatName, () => new MessageQueue("FormatName:PUBLIC=").Send("a"));
        Fails(Code.QueueNotFound, () => MessageQueue.Delete(@".\private$\missing"));
        Fails(Code.QueueNotFound, () => _ = new MessageQueue(@".\private$\missing").FormatName);
    }

    public static void NamesLeadBackToTheSameQueue()
    {
        MessageQueue queue = MessageQueue.Create(@".\private$\named");
        Equal((".", @"private$\named", @"DIRECT=OS:shop\private$\named"), (queue.MachineName, queue.QueueName, queue.FormatName));
        MessageQueue listed = MessageQueue.GetPrivateQueuesByMachine(".").Single(each => each.QueueName == queue.QueueName);
        Equal(("FormatName:" + queue.FormatName, "shop"), (listed.Path, listed.MachineName));
        MessageQueue second = NewQueue();
        new MessageQueue($"{listed.Path},{second.FormatName}").Send("both");
        Equal(("both", "both"), (Contents(queue), Contents(second)));
        Equal(MessageQueue.GetMachineId("."), MessageQueue.GetMachineId("SHOP"));
        Fails(Code.MachineNotFound, () => MessageQueue.GetMachineId("elsewhere"));
    }

    public static void CriteriaMatchTogetherAndKeepTheirDatesInOrder()
    {
        MessageQueue queue = MessageQueue.Create(@".\sought");
        queue.Category = Guid.NewGuid();
        var criteria = new MessageQueueCriteria { Category = queue.Category, MachineName = ".", CreatedBefore = queue.CreateTime };
        Equal("sought", MessageQueue.GetPublicQueues(criteria).Single().QueueName);
        criteria.CreatedAfter = queue.CreateTime.AddDays(1);
        Equal((criteria.CreatedAfter, 0), (criteria.CreatedBefore, MessageQueue.GetPublicQueues(criteria).Length));
        Throws<InvalidOperationException>(() => criteria.Label);
        Throws<ArgumentException>(() => criteria.ModifiedAfter = new DateTime(2040, 1, 1));
    }

    public static void AnAccessModeLimitsTheObject()
    {
        string path = NewQueue("a").Path;
        var sender = new MessageQueue(path, QueueAccessMode.Send);
        var peeker = new MessageQueue(path, QueueAccessMode.Peek);
        Equal((true, false, false, true), (sender.CanWrite, sender.CanRead, peeker.CanWrite, peeker.CanRead));
        Fails(Code.AccessDenied, () => sender.Peek());
        Fails(Code.AccessDenied, () => peeker.Receive());
        Fails(Code.AccessDenied, peeker.Purge);
        Equal("a", peeker.Peek().Label);
        Equal((false, false), (Open(@".\private$\missing").CanRead, Open(@".\private$\missing").CanWrite));
    }

    public static void DenySharedReceiveLastsFromTheFirstReadUntilClose()
    {
        MessageQueue shared = NewQueue("a", "b", "c");
        var alone = new MessageQueue(shared.Path, sharedModeDenyReceive: true);
        Equal("a", shared.Receive().Label);
        Equal("b", alone.Receive().Label);
        Fails(Code.SharingViolation, () => shared.Receive());
        Equal(false, new MessageQueue(shared.Path, true).CanRead);
        alone.Close();
        Equal("c", shared.Receive().Label);
    }

    public static void AFullQueueRefusesASendAndTakesTheNextThatFits()
    {
        MessageQueue queue = NewQueue("a");
        queue.MaximumQueueSize = 1;
        MessageQueueException full = Fails(Code.InsufficientResources, () => queue.Send(new string('x', 2000)));
        Equal(("QUEUE_QUOTA_EXCEEDED", false), (full.LannerCode, full.OutcomeUnknown));
        queue.Send("b");
        Equal("a b", Contents(queue));
    }

    public static void ASenderGoesOnAfterItsQueueWasMadeAnew()
    {
        MessageQueue queue = NewQueue("a");
        MessageQueue.Delete(queue.Path);
        MessageQueue.Create(queue.Path);
        queue.Send("b");
        Equal("b", Contents(queue));
    }

    public static void PermissionsDecideWhatAUserMayDo()
    {
        MessageQueue owners = NewQueue("a");
        LannerClient.UseUrl($"http://127.0.0.1:{Server.Port}", "alice", Server.AlicesPassword);
        MessageQueue hers = Open(owners.Path);
        Fails(Code.AccessDenied, () => hers.Send("b"));
        owners.SetPermissions("alice", MessageQueueAccessRights.GenericWrite);
        hers.Send("b");
        Equal(false, hers.CanRead);
        var list = new AccessControlList();
        list.Add(new AccessControlEntry(new Trustee("Everyone"), GenericAccessRights.Read, StandardAccessRights.None, AccessControlEntryType.Allow));
        list.Add(new MessageQueueAccessControlEntry(new Trustee("alice"), MessageQueueAccessRights.WriteMessage, AccessControlEntryType.Deny));
        owners.SetPermissions(list);
        Equal(("a", false), (hers.Receive().Label, hers.CanWrite));
        Equal("alice", hers.Peek().Sender);
        owners.ResetPermissions();
        Equal(false, hers.CanRead);
        That(Throws<InvalidOperationException>(() => owners.SetPermissions("bob", MessageQueueAccessRights.FullControl)).Message.Contains("bob"), "it is named");
    }
}
