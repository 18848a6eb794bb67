namespace System.Messaging;

// What belongs to Windows' security and to connectors. Each reads as unset, and refuses any other value.
public partial class Message
{
    public byte[] SenderId => [];

    public long SenderVersion => throw Arguments.Unsupported(nameof(SenderVersion), "the sender is no version of MSMQ");

    public SecurityContext? SecurityContext { get; set; }

    public string AuthenticationProviderName
    {
        get => "";
        set => RefuseKeys(Arguments.NotNull(value, nameof(value)) != "", nameof(AuthenticationProviderName));
    }

    public CryptographicProviderType AuthenticationProviderType
    {
        get => CryptographicProviderType.RsaFull;
        set => RefuseKeys(value != CryptographicProviderType.RsaFull, nameof(AuthenticationProviderType));
    }

    public byte[] DestinationSymmetricKey
    {
        get => [];
        set => RefuseKeys(Arguments.NotNull(value, nameof(value)).Length > 0, nameof(DestinationSymmetricKey));
    }

    public byte[] DigitalSignature
    {
        get => [];
        set => RefuseKeys(Arguments.NotNull(value, nameof(value)).Length > 0, nameof(DigitalSignature));
    }

    public byte[] SenderCertificate
    {
        get => [];
        set => RefuseKeys(Arguments.NotNull(value, nameof(value)).Length > 0, nameof(SenderCertificate));
    }

    public Guid ConnectorType
    {
        get => Guid.Empty;
        set => SendProperties.RefuseConnector(value != Guid.Empty, nameof(ConnectorType));
    }

    public MessageQueue? TransactionStatusQueue
    {
        get => null;
        set => SendProperties.RefuseConnector(value != null, nameof(TransactionStatusQueue));
    }

    private static void RefuseKeys(bool isSet, string member)
    {
        if (isSet)
        {
            throw Arguments.Unsupported(member, "the queue manager signs and encrypts, with its own keys");
        }
    }
}
