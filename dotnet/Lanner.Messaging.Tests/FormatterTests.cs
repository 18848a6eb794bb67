using System.Runtime.Serialization;

namespace Lanner.Messaging.Tests;

public static class FormatterTests
{
    [Serializable]
    public class Line
    {
        public string Sku = "";
        public decimal Price;
    }

    [Serializable]
    public class Order
    {
        public Guid Id;
        public List<Line> Lines = [];
    }

    private static Message Written(IMessageFormatter formatter, object value)
    {
        var message = new Message();
        formatter.Write(message, value);
        return message;
    }

    private static Message Holding(string text) => new() { BodyStream = new MemoryStream(Encoding.UTF8.GetBytes(text)) };

    public static void XmlIsLaidOutAsOnDotNetFramework()
    {
        var formatter = new XmlMessageFormatter();
        Equal("<?xml version=\"1.0\"?>\r\n<string>a &lt; é</string>", new StreamReader(Written(formatter, "a < é").BodyStream).ReadToEnd());
        That(new StreamReader(Written(formatter, new Line()).BodyStream).ReadToEnd().EndsWith(">\r\n  <Sku />\r\n  <Price>0</Price>\r\n</Line>"), "it is indented");
        Equal("a\r\n\t\u0001b", formatter.Read(Written(formatter, "a\r\n\t\u0001b")));
        Equal("a\r\nb", formatter.Read(Holding("<string>a\r\nb</string>")));
    }

    public static void XmlIsReadOnlyAsATargetTypeAndNeverWithADtd()
    {
        var formatter = new XmlMessageFormatter([typeof(Line), typeof(int)]);
        Equal(7, formatter.Read(Holding("<int>7</int>")));
        Throws<InvalidOperationException>(() => new XmlMessageFormatter().Read(Holding("<int>7</int>")));
        foreach (string body in new[] { "<long>7</long>", "no XML", "<!DOCTYPE int [<!ENTITY n '7'>]><int>&n;</int>" })
        {
            Equal(false, formatter.CanRead(Holding(body)));
            Throws<InvalidOperationException>(() => formatter.Read(Holding(body)));
        }
    }

    public static void ActiveXValuesComeBackUnderTheirVariantTypes()
    {
        var formatter = new ActiveXMessageFormatter();
        (object Value, int Type)[] cases =
        [
            ("é", 31), (new byte[] { 1, 2 }, 4113), (true, 11), ((byte)200, 17), ((short)-2, 2), ((ushort)2, 18), (-3, 3), (3u, 19),
            (-4L, 20), (4UL, 21), (1.5f, 4), (2.5, 5), (1.2345m, 6), (new DateTime(2001, 2, 3), 7),
        ];
        foreach ((object value, int type) in cases)
        {
            Equal(type, Written(formatter, value).BodyType);
            Equal(value, formatter.Read(Written(formatter, value)));
        }
        Throws<InvalidOperationException>(() => Written(formatter, Guid.Empty));
        Throws<InvalidOperationException>(() => formatter.Read(new Message { BodyType = 3 }));
    }

    public static void BinaryBodiesHoldOnlyListedTypesOrTheRuntimeSaysThatItHasNone()
    {
        var order = new Order { Lines = [new Line { Sku = "tea" }] };
        if (!Program.IsMono)
        {
            Throws<PlatformNotSupportedException>(() => Written(new BinaryMessageFormatter(), order));
            return;
        }
        Message message = Written(new BinaryMessageFormatter(), order);
        Throws<SerializationException>(() => new BinaryMessageFormatter().Read(message));
        Equal("tea", ((Order)new BinaryMessageFormatter { TargetTypes = [typeof(Order)] }.Read(message)).Lines[0].Sku);
        Environment.SetEnvironmentVariable("LANNER_BINARY_TYPES", "Lanner.Messaging.Tests.*");
        Equal("tea", ((Order)new BinaryMessageFormatter().Read(message)).Lines[0].Sku);
        Message plain = Written(new BinaryMessageFormatter(), new Dictionary<string, int> { ["a"] = 1 });
        Equal(1, ((Dictionary<string, int>)new BinaryMessageFormatter().Read(plain))["a"]);
        Message smuggled = Written(new BinaryMessageFormatter(), new List<object> { new Version(1, 2) });
        Throws<SerializationException>(() => new BinaryMessageFormatter().Read(smuggled));
        Environment.SetEnvironmentVariable("LANNER_BINARY_TYPES", null);
    }

    /// <summary>Java reads each body as its own type, changes it, and replies with the same formatter.</summary>
    public static void JavaReadsAndAnswersInEachFormat()
    {
        MessageQueue replies = NewQueue();
        object Exchange(string format, IMessageFormatter formatter, object body)
        {
            MessageQueue requests = NewQueue();
            var request = new Message(body, formatter) { Label = format, ResponseQueue = replies };
            requests.Send(request);
            Server.Ask("answer " + requests.Path);
            replies.Formatter = formatter;
            return replies.ReceiveByCorrelationId(request.Id).Body;
        }

        var order = new Order { Id = Guid.NewGuid(), Lines = [new Line { Sku = "thé <1>", Price = 2.50m }] };
        (string Name, IMessageFormatter Formatter)[] formats = [("xml", new XmlMessageFormatter()), ("binary", new BinaryMessageFormatter())];
        foreach ((string name, IMessageFormatter formatter) in formats.Take(Program.IsMono ? 2 : 1))
        {
            var doubled = (Order)Exchange(name, formatter, order);
            Equal((order.Id, "thé <1>", 5.00m), (doubled.Id, doubled.Lines.Single().Sku, doubled.Lines[0].Price));
        }
        Equal(2.469m, Exchange("activex", new ActiveXMessageFormatter(), 1.2345m));
    }
}
