namespace System.Messaging;

// What the queue manager stores of a queue. It is fetched at first use and kept until Refresh; a setter writes at once.
public partial class MessageQueue
{
    private const int Kilobyte = 1024;

    private Json? settings;

    public bool Transactional => Settings.Flag("transactional");

    public Guid Id => Guid.Parse(Settings.Text("id"));

    public DateTime CreateTime => Incoming.LocalTime(Settings.Text("createTime"));

    public DateTime LastModifyTime => Incoming.LocalTime(Settings.Text("lastModifyTime"));

    public string Label { get => Settings.Text("label"); set => Store("label", Arguments.NotNull(value, nameof(value))); }

    public Guid Category { get => Guid.Parse(Settings.Text("category")); set => Store("category", value.ToString()); }

    public short BasePriority { get => (short)(Settings.Number("basePriority") ?? 0); set => Store("basePriority", value); }

    public bool Authenticate { get => Settings.Flag("authenticate"); set => Store("authenticate", value); }

    public bool UseJournalQueue { get => Settings.Flag("journal"); set => Store("journal", value); }

    public long MaximumQueueSize { get => Kilobytes("quota"); set => StoreKilobytes("quota", value); }

    public long MaximumJournalSize { get => Kilobytes("journalQuota"); set => StoreKilobytes("journalQuota", value); }

    public EncryptionRequired EncryptionRequired
    {
        get => (EncryptionRequired)Enum.Parse(typeof(EncryptionRequired), Settings.Text("privacy"), ignoreCase: true);
        set => Store("privacy", Arguments.Defined(value, nameof(value)).ToString());
    }

    public string MulticastAddress
    {
        get => "";
        set
        {
            if (Arguments.NotNull(value, nameof(value)) != "")
            {
                throw Arguments.Unsupported(nameof(MulticastAddress), "use a distribution list");
            }
        }
    }

    /// <summary>PUBLIC= for a public queue of this machine, and a direct name for any other path.</summary>
    public string FormatName
    {
        get
        {
            if (path == "" || !QueuePaths.IsPlain(Address))
            {
                return path == "" ? "" : Address.Substring(QueuePaths.FormatPrefix.Length);
            }
            // Another machine may be away, and its name has to be usable all the same.
            bool local = MachineName == "." || MachineName.Equals(Manager.MachineName, StringComparison.OrdinalIgnoreCase);
            string? byId = local && !QueuePaths.IsSystem(path) ? Settings.Text("formatName") : null;
            return byId != null && QueuePaths.Has(byId, QueuePaths.FormatPrefix + "PUBLIC=")
                ? byId.Substring(QueuePaths.FormatPrefix.Length)
                : QueuePaths.DirectNameOf(path, Manager);
        }
    }

    /// <summary>Setting it, like <see cref="QueueName"/>, points this object at another queue and renames nothing.</summary>
    public string MachineName
    {
        get => Names[0];
        set => Path = Arguments.NotNull(value, nameof(value)) + "\\" + QueueName;
    }

    /// <summary>All that follows the machine, so it includes private$.</summary>
    public string QueueName
    {
        get => Names.ElementAtOrDefault(1) ?? "";
        set => Path = (path == "" ? "." : MachineName) + "\\" + Arguments.NotNull(value, nameof(value));
    }

    private string[] Names
    {
        get
        {
            const string Direct = QueuePaths.FormatPrefix + "DIRECT=OS:";
            string name = QueuePaths.IsPlain(path) ? path
                : QueuePaths.Has(path, Direct) ? path.Substring(Direct.Length)
                : QueuePaths.PathNameOf(Settings.Text("path"), Manager);
            return name.Split(['\\'], 2);
        }
    }

    private Json Settings => settings ??= Manager.Get("/api/queue", Address);

    public void Refresh() => settings = null;

    private void Store(string name, object? value) =>
        settings = Manager.Api.Call(new Request("PATCH", "/api/queue").With("queue", Address).WithJson((name, value)).AsRepeatable()).ToJson();

    private long Kilobytes(string name) => Math.Min(InfiniteQueueSize, Settings.Number(name) / Kilobyte ?? InfiniteQueueSize);

    private void StoreKilobytes(string name, long value) => Store(name,
        value < 0 || value > InfiniteQueueSize ? throw new ArgumentException($"A size is from 0 to {InfiniteQueueSize} kilobytes.", nameof(value))
        : value == InfiniteQueueSize ? null
        : value * Kilobyte);
}
