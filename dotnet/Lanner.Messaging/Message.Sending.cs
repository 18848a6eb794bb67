namespace System.Messaging;

// The properties that a sender sets.
public partial class Message
{
    public AcknowledgeTypes AcknowledgeType
    {
        get => Read(Property.AcknowledgeType).AcknowledgeType;
        set => Write(Property.AcknowledgeType).AcknowledgeType = value;
    }

    public MessageQueue? AdministrationQueue
    {
        get => Read(Property.AdministrationQueue).AdministrationQueue;
        set => Write(Property.AdministrationQueue).AdministrationQueue = value;
    }

    public int AppSpecific
    {
        get => Read(Property.AppSpecific).AppSpecific;
        set => Write(Property.AppSpecific).AppSpecific = value;
    }

    public bool AttachSenderId
    {
        get => Read(Property.AttachSenderId).AttachSenderId;
        set => Write(Property.AttachSenderId).AttachSenderId = value;
    }

    public EncryptionAlgorithm EncryptionAlgorithm
    {
        get => Read(Property.EncryptionAlgorithm).EncryptionAlgorithm;
        set => Write(Property.EncryptionAlgorithm).EncryptionAlgorithm = Arguments.Defined(value, nameof(value));
    }

    public byte[] Extension
    {
        get => Read(Property.Extension).Extension;
        set => Write(Property.Extension).Extension = Arguments.NotNull(value, nameof(value));
    }

    public HashAlgorithm HashAlgorithm
    {
        get => Read(Property.HashAlgorithm).HashAlgorithm;
        set => Write(Property.HashAlgorithm).HashAlgorithm = Arguments.Defined(value, nameof(value));
    }

    public string Label
    {
        get => Read(Property.Label).Label;
        set => Write(Property.Label).Label = Arguments.NotNull(value, nameof(value));
    }

    public MessagePriority Priority
    {
        get => Read(Property.Priority).Priority;
        set => Write(Property.Priority).Priority = Arguments.Defined(value, nameof(value));
    }

    /// <summary>True unless it is set to false, where MSMQ has false. A message in a transaction is always recoverable.</summary>
    public bool Recoverable
    {
        get => Read(Property.Recoverable).Recoverable ?? true;
        set => Write(Property.Recoverable).Recoverable = value;
    }

    public MessageQueue? ResponseQueue
    {
        get => Read(Property.ResponseQueue).ResponseQueue;
        set => Write(Property.ResponseQueue).ResponseQueue = value;
    }

    public TimeSpan TimeToBeReceived
    {
        get => Read(Property.TimeToBeReceived).TimeToBeReceived;
        set => Write(Property.TimeToBeReceived).TimeToBeReceived = SendProperties.CheckedLimit(value);
    }

    public TimeSpan TimeToReachQueue
    {
        get => Read(Property.TimeToReachQueue).TimeToReachQueue;
        set => Write(Property.TimeToReachQueue).TimeToReachQueue = SendProperties.CheckedLimit(value);
    }

    public bool UseAuthentication
    {
        get => Read(Property.UseAuthentication).UseAuthentication;
        set => Write(Property.UseAuthentication).UseAuthentication = value;
    }

    /// <summary>Unless it is set to false, a message that expires or is refused is kept. Setting true adds one that is purged.</summary>
    public bool UseDeadLetterQueue
    {
        get => Read(Property.UseDeadLetterQueue).UseDeadLetterQueue ?? true;
        set => Write(Property.UseDeadLetterQueue).UseDeadLetterQueue = value;
    }

    public bool UseEncryption
    {
        get => Read(Property.UseEncryption).UseEncryption;
        set => Write(Property.UseEncryption).UseEncryption = value;
    }

    public bool UseJournalQueue
    {
        get => Read(Property.UseJournalQueue).UseJournalQueue;
        set => Write(Property.UseJournalQueue).UseJournalQueue = value;
    }

    public bool UseTracing
    {
        get => Read(Property.UseTracing).UseTracing;
        set => Write(Property.UseTracing).UseTracing = value;
    }

    /// <summary>It takes only a message's id, but gives whatever text a sender outside .NET has put there.</summary>
    public string CorrelationId
    {
        get
        {
            Read(Property.CorrelationId);
            return RawCorrelationId == "" && arrival != null ? MessageIds.Zero : RawCorrelationId;
        }
        set
        {
            if (Arguments.NotNull(value, nameof(value)) != "" && !MessageIds.IsOne(value))
            {
                throw new InvalidOperationException("A correlation id has the shape of a message's Id: a GUID, a backslash and a number.");
            }
            Write(Property.CorrelationId);
            RawCorrelationId = value.ToLowerInvariant();
        }
    }
}
