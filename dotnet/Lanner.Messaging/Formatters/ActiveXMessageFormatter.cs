using System.Runtime.InteropServices;

namespace System.Messaging;

/// <summary>Bodies of one bare value, whose variant type is the message's BodyType.</summary>
public class ActiveXMessageFormatter : IMessageFormatter
{
    private const VarEnum Bytes = VarEnum.VT_VECTOR | VarEnum.VT_UI1;

    /// <summary>For each type, the length that its body must have if it has one, and how it is read.</summary>
    private static readonly Dictionary<VarEnum, (int? Length, Func<byte[], object?> Read)> Readers = new()
    {
        [VarEnum.VT_NULL] = (null, _ => null),
        [VarEnum.VT_LPWSTR] = (null, Encoding.Unicode.GetString),
        [VarEnum.VT_BSTR] = (null, Encoding.Unicode.GetString),
        [VarEnum.VT_LPSTR] = (null, Encoding.ASCII.GetString),
        [Bytes] = (null, body => body),
        [VarEnum.VT_BOOL] = (null, body => body.FirstOrDefault() != 0),
        [VarEnum.VT_I1] = (1, body => body[0]),
        [VarEnum.VT_UI1] = (1, body => body[0]),
        [VarEnum.VT_I2] = (2, body => BitConverter.ToInt16(body, 0)),
        [VarEnum.VT_UI2] = (2, body => BitConverter.ToUInt16(body, 0)),
        [VarEnum.VT_I4] = (4, body => BitConverter.ToInt32(body, 0)),
        [VarEnum.VT_UI4] = (4, body => BitConverter.ToUInt32(body, 0)),
        [VarEnum.VT_I8] = (8, body => BitConverter.ToInt64(body, 0)),
        [VarEnum.VT_UI8] = (8, body => BitConverter.ToUInt64(body, 0)),
        [VarEnum.VT_R4] = (4, body => BitConverter.ToSingle(body, 0)),
        [VarEnum.VT_R8] = (8, body => BitConverter.ToDouble(body, 0)),
        [VarEnum.VT_CY] = (8, body => decimal.FromOACurrency(BitConverter.ToInt64(body, 0))),
        [VarEnum.VT_DATE] = (8, body => new DateTime(BitConverter.ToInt64(body, 0))),
        [VarEnum.VT_CLSID] = (16, body => new Guid(body)),
    };

    public static void InitStreamedObject(object streamedObject) => throw NoCom();

    public bool CanRead(Message message) => Readers.ContainsKey((VarEnum)Arguments.NotNull(message, nameof(message)).BodyType);

    public object Read(Message message)
    {
        var type = (VarEnum)Arguments.NotNull(message, nameof(message)).BodyType;
        if (type is VarEnum.VT_STREAMED_OBJECT or VarEnum.VT_STORED_OBJECT)
        {
            throw NoCom();
        }
        byte[] body = Bodies.Whole(message.BodyStream);
        return Readers.TryGetValue(type, out var reader) && body.Length == (reader.Length ?? body.Length)
            ? reader.Read(body)!
            : throw new InvalidOperationException($"A body of type {message.BodyType} and {body.Length} bytes is no ActiveX value.");
    }

    public void Write(Message message, object obj)
    {
        (VarEnum type, byte[] body) = obj switch
        {
            null => (VarEnum.VT_NULL, Array.Empty<byte>()),
            string text => (VarEnum.VT_LPWSTR, Encoding.Unicode.GetBytes(text)),
            char[] text => (VarEnum.VT_LPWSTR, Encoding.Unicode.GetBytes(text)),
            byte[] bytes => (Bytes, bytes),
            bool flag => (VarEnum.VT_BOOL, new[] { flag ? byte.MaxValue : byte.MinValue }),
            byte number => (VarEnum.VT_UI1, new[] { number }),
            char letter => (VarEnum.VT_UI2, BitConverter.GetBytes(letter)),
            short number => (VarEnum.VT_I2, BitConverter.GetBytes(number)),
            ushort number => (VarEnum.VT_UI2, BitConverter.GetBytes(number)),
            int number => (VarEnum.VT_I4, BitConverter.GetBytes(number)),
            uint number => (VarEnum.VT_UI4, BitConverter.GetBytes(number)),
            long number => (VarEnum.VT_I8, BitConverter.GetBytes(number)),
            ulong number => (VarEnum.VT_UI8, BitConverter.GetBytes(number)),
            float number => (VarEnum.VT_R4, BitConverter.GetBytes(number)),
            double number => (VarEnum.VT_R8, BitConverter.GetBytes(number)),
            decimal amount => (VarEnum.VT_CY, BitConverter.GetBytes(decimal.ToOACurrency(amount))),
            DateTime time => (VarEnum.VT_DATE, BitConverter.GetBytes(time.Ticks)),
            _ => throw new InvalidOperationException($"An ActiveX body cannot hold a {obj.GetType()}."),
        };
        Bodies.Put(Arguments.NotNull(message, nameof(message)), new MemoryStream(body), (int)type, "application/x-msmq-activex");
    }

    public object Clone() => new ActiveXMessageFormatter();

    private static NotSupportedException NoCom() => Arguments.Unsupported("COM objects as bodies", "read the bytes from BodyStream");
}
