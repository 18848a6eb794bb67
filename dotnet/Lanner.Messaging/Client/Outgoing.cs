using System.Globalization;
using System.Text.RegularExpressions;

namespace Lanner.Messaging.Client;

/// <summary>A message as it stood when it was sent, in the API's terms. What has its default is left out.</summary>
internal sealed class Outgoing
{
    /// <summary>The API takes 16 KiB, with the credential.</summary>
    private const int MostHeaderBytes = 12 << 10;

    private static readonly string[] AcknowledgeNames = ["positive-arrival", "positive-receive", "negative-arrival", "negative-receive"];
    private static readonly System.Collections.Concurrent.ConcurrentDictionary<string, string> HeaderNames = new();

    private readonly List<(string Name, object Value)> properties = [];
    private readonly bool express;

    public Outgoing(Message message)
    {
        Body = message.Serialize();
        SendProperties sent = message.Properties;
        express = sent.Recoverable == false;
        Add("contentType", message.ContentType, message.ContentType != "");
        Add("bodyType", message.RawBodyType, message.RawBodyType != 0);
        Add("correlationId", message.RawCorrelationId, message.RawCorrelationId is not ("" or MessageIds.Zero));
        Add("headers", message.Headers, message.Headers.Count > 0);
        Add("label", sent.Label, sent.Label != "");
        Add("priority", (int)sent.Priority, sent.Priority != MessagePriority.Normal);
        Add("appSpecific", sent.AppSpecific, sent.AppSpecific != 0);
        Add("extension", sent.Extension, sent.Extension.Length > 0);
        Add("timeToReachQueue", sent.TimeToReachQueue, SendProperties.IsLimit(sent.TimeToReachQueue));
        Add("timeToBeReceived", sent.TimeToBeReceived, SendProperties.IsLimit(sent.TimeToBeReceived));
        Add("responseQueue", sent.ResponseQueue?.Address, true);
        Add("administrationQueue", sent.AdministrationQueue?.Address, true);
        Add("acknowledge", NamesOf(sent.AcknowledgeType), sent.AcknowledgeType != AcknowledgeTypes.None || sent.AdministrationQueue != null);
        Add("journal", true, sent.UseJournalQueue);
        Add("deadLetter", sent.UseDeadLetterQueue, true);
        Add("sign", true, sent.UseAuthentication);
        Add("encrypt", true, sent.UseEncryption);
        Add("trace", true, sent.UseTracing);
    }

    public byte[] Body { get; }

    public static AcknowledgeTypes AcknowledgeTypesIn(string names) =>
        (AcknowledgeTypes)names.Split(',').Select(name => Array.IndexOf(AcknowledgeNames, name)).Where(bit => bit >= 0).Sum(bit => 1 << bit);

    private static string NamesOf(AcknowledgeTypes types) =>
        types == AcknowledgeTypes.None ? "none" : string.Join(",", AcknowledgeNames.Where((_, bit) => ((int)types & (1 << bit)) != 0));

    private void Add(string name, object? value, bool isSet)
    {
        if (isSet && value != null)
        {
            properties.Add((name, value));
        }
    }

    /// <summary>Outside any transaction. Returns its id.</summary>
    public string SendAlone(Manager manager, string address)
    {
        Request request = new Request("POST", "/api/messages").With("queue", address);
        request.Body.Add(Body);
        foreach ((string name, object value) in properties)
        {
            request.WithHeader(HeaderNames.GetOrAdd(name, HeaderOf), AsHeader(value));
        }
        if (request.Headers.Length > MostHeaderBytes)
        {
            return SendAsTransaction(manager, address);
        }
        // An express message with a key would be stored, so it has none and is never repeated.
        return (express ? manager.Api.Call(request.WithHeader("Lanner-Express", "true")).ToJson() : manager.Producers.Call(address, request)).Text("id");
    }

    public string SendAsTransaction(Manager manager, string address)
    {
        var work = new Work();
        string id = work.Send(manager, address, this);
        work.Commit();
        return id;
    }

    /// <summary>For a transaction, whose messages are all recoverable.</summary>
    public byte[] ToLine(string address, string id) =>
        Encoding.UTF8.GetBytes(Json.Write([("queue", address), ("id", id), ("bodySize", Body.Length), .. properties.Select(AsJson)]) + "\n");

    private static string HeaderOf(string name) => "Lanner-" + char.ToUpperInvariant(name[0]) + Regex.Replace(name.Substring(1), "[A-Z]", "-$0");

    private static string AsHeader(object value) => value switch
    {
        bool flag => flag ? "true" : "false",
        byte[] bytes => Request.Escape(Convert.ToBase64String(bytes)),
        TimeSpan time => Milliseconds(time) + "ms",
        IDictionary<string, string> pairs => string.Join("&", pairs.Select(pair => Request.Escape(pair.Key) + "=" + Request.Escape(pair.Value))),
        _ => Request.Escape(Convert.ToString(value, CultureInfo.InvariantCulture)),
    };

    private static (string, object?) AsJson((string Name, object Value) property) => property.Value switch
    {
        byte[] bytes => (property.Name + "Base64", Convert.ToBase64String(bytes)),
        TimeSpan time => (property.Name + "Ms", Milliseconds(time)),
        _ => property,
    };

    private static long Milliseconds(TimeSpan time) => Math.Max(0, (long)time.TotalMilliseconds);
}
