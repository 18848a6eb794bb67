using System.Runtime.Serialization.Formatters;
using System.Runtime.Serialization.Formatters.Binary;

namespace System.Messaging;

/// <summary>
/// Bodies as BinaryFormatter writes them, on a runtime that has it. A body can name any type and so pick code to run,
/// which is why only <see cref="TargetTypes"/>, those in LANNER_BINARY_TYPES and those that it has written are read.
/// </summary>
public class BinaryMessageFormatter : IMessageFormatter
{
    private const int BinaryBodyType = 0x300;

    private readonly object guard = new();
    private Type[] written = [];

    public BinaryMessageFormatter() : this(FormatterAssemblyStyle.Simple, FormatterTypeStyle.TypesAlways)
    {
    }

    public BinaryMessageFormatter(FormatterAssemblyStyle topObjectFormat, FormatterTypeStyle typeFormat)
    {
        TopObjectFormat = topObjectFormat;
        TypeFormat = typeFormat;
    }

    public FormatterAssemblyStyle TopObjectFormat { get; set; }

    public FormatterTypeStyle TypeFormat { get; set; }

    /// <summary>Lanner's own: the types that a body may hold, beside those of their fields.</summary>
    public Type[] TargetTypes { get; set; } = [];

    public bool CanRead(Message message) => Arguments.NotNull(message, nameof(message)).BodyType == BinaryBodyType;

    public object Read(Message message)
    {
        if (!CanRead(message))
        {
            throw new InvalidOperationException($"A body of type {message.BodyType} is not the binary formatter's.");
        }
        return Run(formatter =>
        {
            formatter.Binder = new ListedTypes([.. TargetTypes, .. written]);
            return formatter.Deserialize(Bodies.Rewound(message.BodyStream));
        });
    }

    public void Write(Message message, object obj)
    {
        Type type = Arguments.NotNull(obj, nameof(obj)).GetType();
        MemoryStream body = Run(formatter =>
        {
            var stream = new MemoryStream();
            formatter.Serialize(stream, obj);
            return stream;
        });
        Bodies.Put(Arguments.NotNull(message, nameof(message)), body, BinaryBodyType, "application/x-ms-nrbf");
        lock (guard)
        {
            written = written.Contains(type) ? written : [.. written, type];
        }
    }

    public object Clone() => new BinaryMessageFormatter(TopObjectFormat, TypeFormat) { TargetTypes = TargetTypes, written = written };

    private T Run<T>(Func<BinaryFormatter, T> step)
    {
        try
        {
            return step(new BinaryFormatter { AssemblyFormat = TopObjectFormat, TypeFormat = TypeFormat });
        }
        catch (NotSupportedException e)
        {
            throw new PlatformNotSupportedException("This runtime has no BinaryFormatter, or has it turned off; use XmlMessageFormatter.", e);
        }
    }
}
