using System.Collections;
using System.ComponentModel;

namespace System.Messaging;

/// <summary>A queue, by its path. Nothing is checked until it is used, and it can be used again after <see cref="Close"/>.</summary>
[DesignerCategory("Code")]
public partial class MessageQueue : Component, IEnumerable
{
    public static readonly TimeSpan InfiniteTimeout = TimeSpan.FromMilliseconds(uint.MaxValue);
    public static readonly long InfiniteQueueSize = uint.MaxValue;

    private const int AdminBit = 128;

    private readonly object guard = new();
    private string path;
    private bool denySharedReceive;
    private IMessageFormatter? formatter;
    private MessagePropertyFilter filter = new();
    private DefaultPropertiesToSend? defaults;

    // What Close lets go of.
    private Manager? manager;
    private string? address;
    private Reader? reader;
    private bool destinationChecked;

    public MessageQueue() : this("")
    {
    }

    public MessageQueue(string path) : this(path, false)
    {
    }

    public MessageQueue(string path, QueueAccessMode accessMode) : this(path, false, false, accessMode)
    {
    }

    public MessageQueue(string path, bool sharedModeDenyReceive) : this(path, sharedModeDenyReceive, false)
    {
    }

    public MessageQueue(string path, bool sharedModeDenyReceive, bool enableCache)
        : this(path, sharedModeDenyReceive, enableCache, QueueAccessMode.SendAndReceive)
    {
    }

    /// <summary>Connections are always shared, whatever <paramref name="enableCache"/> says.</summary>
    public MessageQueue(string path, bool sharedModeDenyReceive, bool enableCache, QueueAccessMode accessMode)
    {
        this.path = path ?? "";
        denySharedReceive = sharedModeDenyReceive;
        AccessMode = Arguments.Defined(accessMode, nameof(accessMode));
        filter.SetDefaults();
    }

    internal MessageQueue(string path, Manager manager) : this(path) => this.manager = manager;

    public QueueAccessMode AccessMode { get; }

    public string Path
    {
        get => path;
        set
        {
            string next = string.IsNullOrEmpty(value) ? "" : QueuePaths.Checked(value);
            Close();
            Refresh();
            path = next;
        }
    }

    /// <summary>Whether it has the queue to itself, from its first read until it is closed.</summary>
    public bool DenySharedReceive
    {
        get => denySharedReceive;
        set
        {
            if (value != denySharedReceive)
            {
                Close();
                denySharedReceive = value;
            }
        }
    }

    /// <summary>Made at first use. Until then a received message has none.</summary>
    public IMessageFormatter Formatter
    {
        get => LazyInitializer.EnsureInitialized(ref formatter, () => new XmlMessageFormatter())!;
        set => formatter = value;
    }

    public MessagePropertyFilter MessageReadPropertyFilter
    {
        get => filter;
        set => filter = Arguments.NotNull(value, nameof(value));
    }

    public DefaultPropertiesToSend DefaultPropertiesToSend
    {
        get => LazyInitializer.EnsureInitialized(ref defaults)!;
        set => defaults = value;
    }

    public bool CanRead => Succeeds(() =>
    {
        Reader from = OpenReader(receives: MayReceive);
        return MayReceive ? from.Receive(Selection.Nothing, default, null, Unpacker(from)) : from.Peek(Selection.Nothing, default);
    });

    public bool CanWrite => Succeeds(CheckDestination);

    public IntPtr ReadHandle => throw Arguments.NoHandle(nameof(ReadHandle));

    public IntPtr WriteHandle => throw Arguments.NoHandle(nameof(WriteHandle));

    /// <summary>What the queue manager is given for the path.</summary>
    internal string Address => address ??= QueuePaths.Has(path, QueuePaths.LabelPrefix)
        ? QueuePaths.FormatPrefix + (FindByLabel(path) ?? throw new InvalidOperationException($"No public queue has the {path}."))
        : path;

    private Manager Manager => manager ??= LannerClient.Manager;

    private bool MayReceive => ((int)AccessMode & (int)QueueAccessMode.Receive) != 0;

    private bool IsOutgoing => ((int)AccessMode & AdminBit) != 0;

    public void Purge()
    {
        Require(MayReceive, "purge");
        Manager.Api.Call(new Request("POST", IsOutgoing ? "/api/outgoing/purge" : "/api/queue/purge").With("queue", Address));
    }

    /// <summary>Ends its waiting reads with OperationCanceled, and gives up an exclusive receive.</summary>
    public void Close()
    {
        Reader? closing;
        lock (guard)
        {
            closing = reader;
            (reader, manager, address, destinationChecked) = (null, null, null, false);
        }
        closing?.Close();
    }

    protected override void Dispose(bool disposing)
    {
        if (disposing)
        {
            Close();
        }
        base.Dispose(disposing);
    }

    internal Reader OpenReader(bool receives)
    {
        Require(receives ? MayReceive : AccessMode != QueueAccessMode.Send, receives ? "receive" : "peek");
        if (IsOutgoing)
        {
            throw Arguments.Unsupported("reading an outgoing queue", "use the console, or 'lanner outgoing'");
        }
        lock (guard)
        {
            return reader ??= new Reader(Manager, Address, denySharedReceive && MayReceive);
        }
    }

    private void Require(bool allowed, string operation)
    {
        if (!allowed)
        {
            throw new MessageQueueException(MessageQueueErrorCode.AccessDenied, $"a queue that was opened as {AccessMode} cannot {operation}");
        }
    }

    private static bool Succeeds(Func<object?> attempt)
    {
        try
        {
            attempt();
            return true;
        }
        catch (MessageQueueException)
        {
            return false;
        }
    }
}
