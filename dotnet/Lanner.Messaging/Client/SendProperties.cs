namespace Lanner.Messaging.Client;

/// <summary>The properties that a message and a queue's defaults share, with their checks.</summary>
internal sealed class SendProperties
{
    /// <summary>MSMQ's LONG_LIVED, which counts as no limit, like the one second more of Message.InfiniteTimeout.</summary>
    private static readonly TimeSpan LongLived = TimeSpan.FromSeconds(uint.MaxValue - 1.0);

    public AcknowledgeTypes AcknowledgeType;
    public MessageQueue? AdministrationQueue;
    public int AppSpecific;
    public bool AttachSenderId = true;
    public EncryptionAlgorithm EncryptionAlgorithm = EncryptionAlgorithm.Rc2;
    public byte[] Extension = [];
    public HashAlgorithm HashAlgorithm = HashAlgorithm.Sha512;
    public string Label = "";
    public MessagePriority Priority = MessagePriority.Normal;
    public MessageQueue? ResponseQueue;
    public TimeSpan TimeToBeReceived = Message.InfiniteTimeout;
    public TimeSpan TimeToReachQueue = Message.InfiniteTimeout;
    public bool UseAuthentication;
    public bool UseEncryption;
    public bool UseJournalQueue;
    public bool UseTracing;

    /// <summary>These two are null until a program sets them, and then Lanner's safe default holds.</summary>
    public bool? Recoverable;

    public bool? UseDeadLetterQueue;

    public SendProperties Copy() => (SendProperties)MemberwiseClone();

    public static bool IsLimit(TimeSpan time) => time < LongLived;

    public static TimeSpan CheckedLimit(TimeSpan value) =>
        value <= TimeSpan.FromSeconds(-1) ? throw new ArgumentException($"A time limit cannot be {value}.", nameof(value))
        : value > Message.InfiniteTimeout ? Message.InfiniteTimeout
        : value;

    public static void RefuseConnector(bool isSet, string member)
    {
        if (isSet)
        {
            throw Arguments.Unsupported(member, "there are no connector applications");
        }
    }
}
