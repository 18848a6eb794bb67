using System.ComponentModel;

namespace System.Messaging;

/// <summary>A message to send, or one that has been read.</summary>
[DesignerCategory("Code")]
public partial class Message : Component
{
    public static readonly TimeSpan InfiniteTimeout = TimeSpan.FromSeconds(uint.MaxValue);

    /// <summary>These two are null unless it came from a queue.</summary>
    private readonly Incoming? arrival;

    private readonly MessagePropertyFilter? fetched;
    private object? body;
    private Stream? stream;
    private IMessageFormatter? formatter;
    private Dictionary<string, string>? headers;

    public Message() : this(new SendProperties())
    {
    }

    private Message(SendProperties properties)
    {
        Properties = properties;
        if (GetType() == typeof(Message))
        {
            GC.SuppressFinalize(this); // Component's finalizer has nothing to do, and would keep each body for one more collection.
        }
    }

    public Message(object? body) : this(body, new XmlMessageFormatter())
    {
    }

    public Message(object? body, IMessageFormatter formatter) : this(body, formatter, new SendProperties())
    {
    }

    internal Message(object? body, IMessageFormatter formatter, SendProperties properties) : this(properties)
    {
        this.body = body;
        this.formatter = Arguments.NotNull(formatter, nameof(formatter));
    }

    internal Message(Incoming arrival, MessagePropertyFilter wanted, IMessageFormatter? formatter) : this(arrival.Properties(wanted))
    {
        this.arrival = arrival;
        this.formatter = formatter;
        fetched = wanted.Copy();
        RawId = arrival.Text("Lanner-Id");
        RawCorrelationId = wanted.CorrelationId ? arrival.Text("Lanner-Correlation-Id") : "";
        if (wanted.Body)
        {
            stream = new MemoryStream(arrival.Body, 0, arrival.Body.Length, writable: true, publiclyVisible: true);
            RawBodyType = (int)arrival.Number("Lanner-Body-Type");
            ContentType = arrival.Text("Lanner-Content-Type");
        }
    }

    // These bypass the filter.
    internal SendProperties Properties { get; }

    internal Response? Answer => arrival?.Answer;

    internal string RawId { get; set; } = MessageIds.Zero;

    internal string RawCorrelationId { get; private set; } = "";

    internal int RawBodyType { get; private set; }

    /// <summary>It is written at the send, and read at first use. One that is not null overrides <see cref="BodyStream"/>.</summary>
    public object Body
    {
        get
        {
            Read(Property.Body);
            if (body == null && (arrival != null || stream is not (null or MemoryStream { Length: 0 })))
            {
                body = (formatter ?? throw new InvalidOperationException("Set the Formatter of the queue or the message before reading Body.")).Read(this);
            }
            return body!;
        }
        set
        {
            Write(Property.Body);
            body = value;
        }
    }

    public Stream BodyStream
    {
        get
        {
            Read(Property.Body);
            return stream ??= new MemoryStream();
        }
        set
        {
            Write(Property.Body);
            stream = value;
            ContentType = "";
        }
    }

    public int BodyType
    {
        get
        {
            Read(Property.Body);
            return RawBodyType;
        }
        set => RawBodyType = value;
    }

    public IMessageFormatter Formatter
    {
        get => formatter!;
        set => formatter = Arguments.NotNull(value, nameof(value));
    }

    public string Id
    {
        get
        {
            Read(Property.Id);
            return RawId;
        }
    }

    public Acknowledgment Acknowledgment => Arrival(Property.Acknowledgment).Acknowledgment;

    public MessageType MessageType => Arrival(Property.MessageType).MessageType;

    public long LookupId => Arrival(Property.LookupId).Number("Lanner-Lookup-Id");

    public DateTime SentTime => Arrival(Property.SentTime).Time("Lanner-Sent-Time");

    public DateTime ArrivedTime => Arrival(Property.ArrivedTime).Time("Lanner-Arrived-Time");

    public bool Authenticated => Arrival(Property.Authenticated).Flag("Lanner-Signed");

    public string SourceMachine => Arrival(Property.SourceMachine).SourceMachine;

    public MessageQueue DestinationQueue => Arrival(Property.DestinationQueue).Queue("Lanner-Destination") ?? arrival!.Queue("Lanner-Queue")!;

    public string TransactionId => arrival == null ? "" : Arrival(Property.TransactionId).Text("Lanner-Transaction-Id");

    public bool IsFirstInTransaction => arrival != null && Arrival(Property.IsFirstInTransaction).Flag("Lanner-First-In-Transaction");

    public bool IsLastInTransaction => arrival != null && Arrival(Property.IsLastInTransaction).Flag("Lanner-Last-In-Transaction");

    /// <summary>Lanner's own: the body's media type. The formatters set it, and a new <see cref="BodyStream"/> clears it.</summary>
    public string ContentType { get; set; } = "";

    /// <summary>Lanner's own: the application's headers.</summary>
    public IDictionary<string, string> Headers => headers ??= arrival?.Headers() ?? [];

    /// <summary>Lanner's own: above 1 if some receiver may have seen the message before.</summary>
    public int DeliveryCount => (int)(arrival?.Number("Lanner-Delivery-Count") ?? 0);

    /// <summary>Lanner's own: the user who sent it, in place of <see cref="SenderId"/>.</summary>
    public string Sender => arrival?.Text("Lanner-Sender") ?? "";

    /// <summary>A copy, since a transaction keeps it while the program goes on with the stream.</summary>
    internal byte[] Serialize()
    {
        if (body != null)
        {
            (formatter ??= new XmlMessageFormatter()).Write(this, body);
        }
        return stream == null ? [] : Bodies.Whole(stream);
    }

    private SendProperties Read(Property property) =>
        fetched == null || fetched[property]
            ? Properties
            : throw new InvalidOperationException($"{property} was not fetched; set it in the queue's MessageReadPropertyFilter before the read.");

    private SendProperties Write(Property property)
    {
        if (fetched != null)
        {
            fetched[property] = true;
        }
        return Properties;
    }

    private Incoming Arrival(Property property)
    {
        Read(property);
        return arrival ?? throw new InvalidOperationException($"Only a message that was read from a queue has {property}.");
    }
}
