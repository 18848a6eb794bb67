using System.Collections.Concurrent;
using System.Xml;
using System.Xml.Serialization;

namespace System.Messaging;

/// <summary>Bodies as XmlSerializer writes them. It reads its target types, and those that it has written.</summary>
public class XmlMessageFormatter : IMessageFormatter
{
    /// <summary>As on .NET Framework, whatever the runtime and the platform's line end.</summary>
    private static readonly byte[] Declaration = Encoding.ASCII.GetBytes("<?xml version=\"1.0\"?>\r\n");

    private static readonly XmlWriterSettings Layout = new()
    {
        Encoding = new UTF8Encoding(false),
        OmitXmlDeclaration = true,
        Indent = true,
        NewLineChars = "\r\n",
        NewLineHandling = NewLineHandling.Entitize,
        CheckCharacters = false,
    };

    private static readonly ConcurrentDictionary<Type, XmlSerializer> Serializers = new();

    private readonly object guard = new();
    private Type[] targetTypes = [];
    private string[] targetTypeNames = [];
    private Type[] written = [];

    public XmlMessageFormatter()
    {
    }

    public XmlMessageFormatter(string[] targetTypeNames) => TargetTypeNames = targetTypeNames;

    public XmlMessageFormatter(Type[] targetTypes) => TargetTypes = targetTypes;

    public Type[] TargetTypes { get => targetTypes; set => targetTypes = Arguments.NotNull(value, nameof(value)); }

    public string[] TargetTypeNames { get => targetTypeNames; set => targetTypeNames = Arguments.NotNull(value, nameof(value)); }

    public bool CanRead(Message message)
    {
        using XmlReader reader = Open(message);
        return SerializerFor(reader) != null;
    }

    public object Read(Message message)
    {
        using XmlReader reader = Open(message);
        return (SerializerFor(reader) ?? throw new InvalidOperationException("The body is not the XML of any of the formatter's target types."))
            .Deserialize(reader);
    }

    public void Write(Message message, object obj)
    {
        Arguments.NotNull(message, nameof(message));
        Type type = Arguments.NotNull(obj, nameof(obj)).GetType();
        var body = new MemoryStream();
        body.Write(Declaration, 0, Declaration.Length);
        using (var writer = XmlWriter.Create(body, Layout))
        {
            SerializerOf(type).Serialize(writer, obj);
        }
        Bodies.Put(message, body, 0, "application/x-msmq+xml");
        lock (guard)
        {
            written = written.Contains(type) ? written : [.. written, type];
        }
    }

    public object Clone() => new XmlMessageFormatter(targetTypes) { targetTypeNames = targetTypeNames, written = written };

    private static XmlSerializer SerializerOf(Type type) => Serializers.GetOrAdd(type, each => new XmlSerializer(each));

    /// <summary>This reader, unlike XmlReader.Create's, keeps line ends and takes control characters, as MSMQ's bodies need.</summary>
    private static XmlTextReader Open(Message message) => new(new MemoryStream(Bodies.Whole(Arguments.NotNull(message, nameof(message)).BodyStream)))
    {
        DtdProcessing = DtdProcessing.Prohibit,
        XmlResolver = null,
        WhitespaceHandling = WhitespaceHandling.All,
    };

    private XmlSerializer? SerializerFor(XmlReader reader)
    {
        Type[] targets = [.. targetTypes, .. targetTypeNames.Select(name => Type.GetType(name, throwOnError: true)), .. written];
        if (targets.Length == 0)
        {
            throw new InvalidOperationException("The formatter has no target types; give it TargetTypes or TargetTypeNames.");
        }
        try
        {
            return targets.Select(SerializerOf).FirstOrDefault(serializer => serializer.CanDeserialize(reader));
        }
        catch (XmlException)
        {
            return null;
        }
    }
}
