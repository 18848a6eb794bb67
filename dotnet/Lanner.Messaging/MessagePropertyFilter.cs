namespace System.Messaging;

/// <summary>Which properties of a message can be read after a receive or a peek. A new one has none.</summary>
public class MessagePropertyFilter : ICloneable
{
    private const int StandardBodySize = 1024;
    private const int StandardTextSize = 255;

    private long flags;
    private int bodySize = StandardBodySize;
    private int extensionSize = StandardTextSize;
    private int labelSize = StandardTextSize;

    public bool Acknowledgment { get => this[Property.Acknowledgment]; set => this[Property.Acknowledgment] = value; }
    public bool AcknowledgeType { get => this[Property.AcknowledgeType]; set => this[Property.AcknowledgeType] = value; }
    public bool AdministrationQueue { get => this[Property.AdministrationQueue]; set => this[Property.AdministrationQueue] = value; }
    public bool AppSpecific { get => this[Property.AppSpecific]; set => this[Property.AppSpecific] = value; }
    public bool ArrivedTime { get => this[Property.ArrivedTime]; set => this[Property.ArrivedTime] = value; }
    public bool AttachSenderId { get => this[Property.AttachSenderId]; set => this[Property.AttachSenderId] = value; }
    public bool Authenticated { get => this[Property.Authenticated]; set => this[Property.Authenticated] = value; }
    public bool AuthenticationProviderName { get => this[Property.AuthenticationProviderName]; set => this[Property.AuthenticationProviderName] = value; }
    public bool AuthenticationProviderType { get => this[Property.AuthenticationProviderType]; set => this[Property.AuthenticationProviderType] = value; }
    public bool Body { get => this[Property.Body]; set => this[Property.Body] = value; }
    public bool ConnectorType { get => this[Property.ConnectorType]; set => this[Property.ConnectorType] = value; }
    public bool CorrelationId { get => this[Property.CorrelationId]; set => this[Property.CorrelationId] = value; }
    public bool DestinationQueue { get => this[Property.DestinationQueue]; set => this[Property.DestinationQueue] = value; }
    public bool DestinationSymmetricKey { get => this[Property.DestinationSymmetricKey]; set => this[Property.DestinationSymmetricKey] = value; }
    public bool DigitalSignature { get => this[Property.DigitalSignature]; set => this[Property.DigitalSignature] = value; }
    public bool EncryptionAlgorithm { get => this[Property.EncryptionAlgorithm]; set => this[Property.EncryptionAlgorithm] = value; }
    public bool Extension { get => this[Property.Extension]; set => this[Property.Extension] = value; }
    public bool HashAlgorithm { get => this[Property.HashAlgorithm]; set => this[Property.HashAlgorithm] = value; }
    public bool Id { get => this[Property.Id]; set => this[Property.Id] = value; }
    public bool IsFirstInTransaction { get => this[Property.IsFirstInTransaction]; set => this[Property.IsFirstInTransaction] = value; }
    public bool IsLastInTransaction { get => this[Property.IsLastInTransaction]; set => this[Property.IsLastInTransaction] = value; }
    public bool Label { get => this[Property.Label]; set => this[Property.Label] = value; }
    public bool LookupId { get => this[Property.LookupId]; set => this[Property.LookupId] = value; }
    public bool MessageType { get => this[Property.MessageType]; set => this[Property.MessageType] = value; }
    public bool Priority { get => this[Property.Priority]; set => this[Property.Priority] = value; }
    public bool Recoverable { get => this[Property.Recoverable]; set => this[Property.Recoverable] = value; }
    public bool ResponseQueue { get => this[Property.ResponseQueue]; set => this[Property.ResponseQueue] = value; }
    public bool SenderCertificate { get => this[Property.SenderCertificate]; set => this[Property.SenderCertificate] = value; }
    public bool SenderId { get => this[Property.SenderId]; set => this[Property.SenderId] = value; }
    public bool SenderVersion { get => this[Property.SenderVersion]; set => this[Property.SenderVersion] = value; }
    public bool SentTime { get => this[Property.SentTime]; set => this[Property.SentTime] = value; }
    public bool SourceMachine { get => this[Property.SourceMachine]; set => this[Property.SourceMachine] = value; }
    public bool TimeToBeReceived { get => this[Property.TimeToBeReceived]; set => this[Property.TimeToBeReceived] = value; }
    public bool TimeToReachQueue { get => this[Property.TimeToReachQueue]; set => this[Property.TimeToReachQueue] = value; }
    public bool TransactionId { get => this[Property.TransactionId]; set => this[Property.TransactionId] = value; }
    public bool TransactionStatusQueue { get => this[Property.TransactionStatusQueue]; set => this[Property.TransactionStatusQueue] = value; }
    public bool UseAuthentication { get => this[Property.UseAuthentication]; set => this[Property.UseAuthentication] = value; }
    public bool UseDeadLetterQueue { get => this[Property.UseDeadLetterQueue]; set => this[Property.UseDeadLetterQueue] = value; }
    public bool UseEncryption { get => this[Property.UseEncryption]; set => this[Property.UseEncryption] = value; }
    public bool UseJournalQueue { get => this[Property.UseJournalQueue]; set => this[Property.UseJournalQueue] = value; }
    public bool UseTracing { get => this[Property.UseTracing]; set => this[Property.UseTracing] = value; }

    // MSMQ's first sizes of its buffers. They were never limits, and here there is nothing to size.
    public int DefaultBodySize { get => bodySize; set => bodySize = Size(value); }
    public int DefaultExtensionSize { get => extensionSize; set => extensionSize = Size(value); }
    public int DefaultLabelSize { get => labelSize; set => labelSize = Size(value); }

    internal bool this[Property property]
    {
        get => (flags & (1L << (int)property)) != 0;
        set => flags = value ? flags | (1L << (int)property) : flags & ~(1L << (int)property);
    }

    public void SetAll() => flags = -1;

    public void ClearAll() => flags = 0;

    public void SetDefaults()
    {
        ClearAll();
        Acknowledgment = AcknowledgeType = AdministrationQueue = Body = Id = Label = LookupId = MessageType = true;
        ResponseQueue = UseDeadLetterQueue = UseJournalQueue = true;
        (bodySize, extensionSize, labelSize) = (StandardBodySize, StandardTextSize, StandardTextSize);
    }

    public virtual object Clone() => Copy();

    internal MessagePropertyFilter Copy() => (MessagePropertyFilter)MemberwiseClone();

    private static int Size(int value) => value >= 0 ? value : throw new ArgumentException("A size cannot be negative.", nameof(value));
}
