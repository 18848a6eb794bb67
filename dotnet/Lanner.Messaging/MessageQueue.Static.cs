namespace System.Messaging;

// Creating, deleting and finding queues.
public partial class MessageQueue
{
    /// <summary>It has no effect: connections are always shared.</summary>
    public static bool EnableConnectionCache { get; set; }

    public static void ClearConnectionCache() => LannerClient.Manager.Api.CloseIdle();

    public static SecurityContext GetSecurityContext() => new();

    public static MessageQueue Create(string path) => Create(path, false);

    public static MessageQueue Create(string path, bool transactional)
    {
        if (!QueuePaths.IsPlain(QueuePaths.Checked(path)) || QueuePaths.IsSystem(path))
        {
            throw new ArgumentException($"A queue cannot be created as '{path}'; give the path of a public or private queue.", nameof(path));
        }
        Request request = new Request("PUT", "/api/queue").With("queue", path).WithJson(("transactional", transactional)).AsRepeatable();
        return LannerClient.Manager.Api.Call(request).Status == 201 || request.MayHaveRun
            ? new MessageQueue(path)
            : throw new MessageQueueException(MessageQueueErrorCode.QueueExists, $"there is a queue {path} already");
    }

    public static void Delete(string path) =>
        LannerClient.Manager.Api.Call(new Request("DELETE", "/api/queue").With("queue", new MessageQueue(QueuePaths.Checked(path)).Address));

    /// <summary>False only for a missing queue. MSMQ says so for any failure, which sends a program off to create it.</summary>
    public static bool Exists(string path)
    {
        if (QueuePaths.Has(QueuePaths.Checked(path), QueuePaths.FormatPrefix))
        {
            throw new InvalidOperationException("Exists does not take a format name.");
        }
        if (QueuePaths.Has(path, QueuePaths.LabelPrefix))
        {
            return FindByLabel(path) != null;
        }
        try
        {
            LannerClient.Manager.Get("/api/queue", path);
            return true;
        }
        catch (MessageQueueException e) when (e.MessageQueueErrorCode is MessageQueueErrorCode.QueueNotFound or MessageQueueErrorCode.MachineNotFound)
        {
            return false;
        }
    }

    public static Guid GetMachineId(string machineName)
    {
        Json status = LannerClient.Manager.Get("/api/status");
        bool IsIt(Json machine) => machine.Text("name").Equals(machineName, StringComparison.OrdinalIgnoreCase);
        Json? found = Arguments.NotNull(machineName, nameof(machineName)) == "." || IsIt(status)
            ? status
            : LannerClient.Manager.Get("/api/machines").Objects("machines").FirstOrDefault(IsIt);
        return Guid.Parse(found?.Text("id") ?? throw new MessageQueueException(MessageQueueErrorCode.MachineNotFound, $"{machineName} is no member of the enterprise"));
    }

    public static MessageQueue[] GetPrivateQueuesByMachine(string machineName)
    {
        Manager at = LannerClient.Manager;
        List<string> paths = [];
        string? after = null;
        do
        {
            Json page = at.Api.Call(new Request("GET", "/api/queues").With("machine", Arguments.NotNull(machineName, nameof(machineName))).With("after", after)).ToJson();
            paths.AddRange(page.Objects("queues").Select(queue => QueuePaths.PathNameOf(queue.Text("path"), at)));
            after = page["next"];
        }
        while (after != null);
        return paths.Where(each => QueuePaths.IsPrivate(each) && !QueuePaths.IsSystem(each) && !each.Contains(';'))
            .Select(each => new MessageQueue(QueuePaths.FormatPrefix + QueuePaths.DirectNameOf(each, at))).ToArray();
    }

    public static MessageQueue[] GetPublicQueues() => GetPublicQueues(new MessageQueueCriteria());

    public static MessageQueue[] GetPublicQueues(MessageQueueCriteria criteria) =>
        Arguments.NotNull(criteria, nameof(criteria)).Find().Select(queue => new MessageQueue(queue.Text("formatName"))).ToArray();

    public static MessageQueue[] GetPublicQueuesByCategory(Guid category) => GetPublicQueues(new MessageQueueCriteria { Category = category });

    public static MessageQueue[] GetPublicQueuesByLabel(string label) => GetPublicQueues(new MessageQueueCriteria { Label = label });

    public static MessageQueue[] GetPublicQueuesByMachine(string machineName) => GetPublicQueues(new MessageQueueCriteria { MachineName = machineName });

    public static MessageQueueEnumerator GetMessageQueueEnumerator() => new(new MessageQueueCriteria());

    public static MessageQueueEnumerator GetMessageQueueEnumerator(MessageQueueCriteria criteria) => new(Arguments.NotNull(criteria, nameof(criteria)));

    /// <summary>The format name for a Label: path, or null.</summary>
    private static string? FindByLabel(string path)
    {
        MessageQueue[] found = GetPublicQueuesByLabel(path.Substring(QueuePaths.LabelPrefix.Length));
        return found.Length <= 1 ? found.FirstOrDefault()?.FormatName : throw new InvalidOperationException($"Several public queues have the {path}.");
    }
}
