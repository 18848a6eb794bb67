using System.Globalization;

namespace Lanner.Messaging.Client;

/// <summary>What the queue manager tells of a message that has been read, in MSMQ's terms.</summary>
internal sealed class Incoming(Manager manager, Response answer)
{
    private const Acknowledgment Report = (Acknowledgment)1;

    public Response Answer => answer;

    public byte[] Body => answer.Body;

    public Acknowledgment Acknowledgment => Text("Lanner-Acknowledgment") switch
    {
        "" => Acknowledgment.None,
        "REPORT" => Report,
        "RECEIVE_REJECTED" => (Acknowledgment)0xC004,
        string name when Enum.TryParse(name.Replace("_", ""), true, out Acknowledgment known) => known,
        _ => (Acknowledgment)0xE000, // The outcome is unknown.
    };

    public MessageType MessageType => Acknowledgment switch
    {
        Acknowledgment.None => MessageType.Normal,
        Report => MessageType.Report,
        _ => MessageType.Acknowledgment,
    };

    public string SourceMachine => answer["Lanner-Source-Machine"] ?? manager.MachineName;

    public string Text(string header) => answer[header] ?? "";

    public bool Flag(string header) => answer.Raw(header) == "true";

    public long Number(string header) => answer[header] is { } text ? long.Parse(text, CultureInfo.InvariantCulture) : 0;

    public DateTime Time(string header) => LocalTime(answer.Required(header));

    /// <summary>In whole seconds, as MSMQ has all its times.</summary>
    public static DateTime LocalTime(string instant) =>
        DateTimeOffset.FromUnixTimeSeconds(DateTimeOffset.Parse(instant, CultureInfo.InvariantCulture).ToUnixTimeSeconds()).LocalDateTime;

    public MessageQueue? Queue(string header) =>
        answer[header] is { } address ? new MessageQueue(QueuePaths.FormatPathOf(address, manager), manager) : null;

    public Dictionary<string, string> Headers() =>
        (answer.Raw("Lanner-Headers")?.Split('&') ?? []).Select(pair => pair.Split('='))
            .ToDictionary(pair => Uri.UnescapeDataString(pair[0]), pair => Uri.UnescapeDataString(pair[1]));

    /// <summary>Only those that the filter lets through, since no others are forwarded with the message.</summary>
    public SendProperties Properties(MessagePropertyFilter wanted)
    {
        var sent = new SendProperties();
        sent.AcknowledgeType = wanted.AcknowledgeType ? Outgoing.AcknowledgeTypesIn(Text("Lanner-Acknowledge")) : default;
        sent.AdministrationQueue = wanted.AdministrationQueue ? Queue("Lanner-Administration-Queue") : null;
        sent.ResponseQueue = wanted.ResponseQueue ? Queue("Lanner-Response-Queue") : null;
        sent.AppSpecific = wanted.AppSpecific ? (int)Number("Lanner-App-Specific") : 0;
        sent.Extension = wanted.Extension ? Convert.FromBase64String(Text("Lanner-Extension")) : [];
        sent.Label = wanted.Label ? Text("Lanner-Label") : "";
        sent.Priority = wanted.Priority ? (MessagePriority)Number("Lanner-Priority") : sent.Priority;
        sent.TimeToBeReceived = wanted.TimeToBeReceived ? Limit("Lanner-Time-To-Be-Received") : Message.InfiniteTimeout;
        sent.TimeToReachQueue = wanted.TimeToReachQueue ? Limit("Lanner-Time-To-Reach-Queue") : Message.InfiniteTimeout;
        sent.UseAuthentication = wanted.UseAuthentication && Flag("Lanner-Signed");
        sent.UseEncryption = wanted.UseEncryption && Flag("Lanner-Encrypted");
        sent.UseJournalQueue = wanted.UseJournalQueue && Flag("Lanner-Journal");
        sent.UseTracing = wanted.UseTracing && Flag("Lanner-Trace");
        sent.Recoverable = wanted.Recoverable && Flag("Lanner-Express") ? false : null;
        sent.UseDeadLetterQueue = wanted.UseDeadLetterQueue && Text("Lanner-Dead-Letter") == "false" ? false : null;
        return sent;
    }

    private TimeSpan Limit(string header)
    {
        if (answer[header] is not { } text)
        {
            return Message.InfiniteTimeout;
        }
        string digits = text.TrimEnd('m', 's', 'h', 'd');
        long unitMs = text.Substring(digits.Length) switch { "ms" => 1, "s" => 1000, "m" => 60_000, "h" => 3_600_000, _ => 86_400_000 };
        return TimeSpan.FromMilliseconds(long.Parse(digits, CultureInfo.InvariantCulture) * unitMs);
    }
}
