namespace System.Messaging;

/// <summary>The properties of what a queue is given to send, unless that is a <see cref="Message"/>. Each is as it is there.</summary>
public class DefaultPropertiesToSend
{
    internal SendProperties Values { get; } = new();

    public AcknowledgeTypes AcknowledgeType
    {
        get => Values.AcknowledgeType;
        set => Values.AcknowledgeType = value;
    }

    public MessageQueue? AdministrationQueue
    {
        get => Values.AdministrationQueue;
        set => Values.AdministrationQueue = value;
    }

    public int AppSpecific
    {
        get => Values.AppSpecific;
        set => Values.AppSpecific = value;
    }

    public bool AttachSenderId
    {
        get => Values.AttachSenderId;
        set => Values.AttachSenderId = value;
    }

    public EncryptionAlgorithm EncryptionAlgorithm
    {
        get => Values.EncryptionAlgorithm;
        set => Values.EncryptionAlgorithm = Arguments.Defined(value, nameof(value));
    }

    public byte[] Extension
    {
        get => Values.Extension;
        set => Values.Extension = Arguments.NotNull(value, nameof(value));
    }

    public HashAlgorithm HashAlgorithm
    {
        get => Values.HashAlgorithm;
        set => Values.HashAlgorithm = Arguments.Defined(value, nameof(value));
    }

    public string Label
    {
        get => Values.Label;
        set => Values.Label = Arguments.NotNull(value, nameof(value));
    }

    public MessagePriority Priority
    {
        get => Values.Priority;
        set => Values.Priority = Arguments.Defined(value, nameof(value));
    }

    public bool Recoverable
    {
        get => Values.Recoverable ?? true;
        set => Values.Recoverable = value;
    }

    public MessageQueue? ResponseQueue
    {
        get => Values.ResponseQueue;
        set => Values.ResponseQueue = value;
    }

    public TimeSpan TimeToBeReceived
    {
        get => Values.TimeToBeReceived;
        set => Values.TimeToBeReceived = SendProperties.CheckedLimit(value);
    }

    public TimeSpan TimeToReachQueue
    {
        get => Values.TimeToReachQueue;
        set => Values.TimeToReachQueue = SendProperties.CheckedLimit(value);
    }

    public bool UseAuthentication
    {
        get => Values.UseAuthentication;
        set => Values.UseAuthentication = value;
    }

    public bool UseDeadLetterQueue
    {
        get => Values.UseDeadLetterQueue ?? true;
        set => Values.UseDeadLetterQueue = value;
    }

    public bool UseEncryption
    {
        get => Values.UseEncryption;
        set => Values.UseEncryption = value;
    }

    public bool UseJournalQueue
    {
        get => Values.UseJournalQueue;
        set => Values.UseJournalQueue = value;
    }

    public bool UseTracing
    {
        get => Values.UseTracing;
        set => Values.UseTracing = value;
    }

    public MessageQueue? TransactionStatusQueue
    {
        get => null;
        set => SendProperties.RefuseConnector(value != null, nameof(TransactionStatusQueue));
    }
}
