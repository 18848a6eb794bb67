namespace System.Messaging;

/// <summary>Which outcomes a sender wants to hear of.</summary>
[Flags]
public enum AcknowledgeTypes
{
    None = 0,
    PositiveArrival = 1,
    PositiveReceive = 2,
    NotAcknowledgeReachQueue = 4,
    FullReachQueue = 5,
    NegativeReceive = 8,
    NotAcknowledgeReceive = 12,
    FullReceive = 14,
}

/// <summary>What became of a message.</summary>
public enum Acknowledgment
{
    None = 0,
    ReachQueue = 0x0002,
    Receive = 0x4000,
    BadDestinationQueue = 0x8000,
    Purged = 0x8001,
    ReachQueueTimeout = 0x8002,
    QueueExceedMaximumSize = 0x8003,
    AccessDenied = 0x8004,
    HopCountExceeded = 0x8005,
    BadSignature = 0x8006,
    BadEncryption = 0x8007,
    CouldNotEncrypt = 0x8008,
    NotTransactionalQueue = 0x8009,
    NotTransactionalMessage = 0x800A,
    QueueDeleted = 0xC000,
    QueuePurged = 0xC001,
    ReceiveTimeout = 0xC002,
}

/// <summary>A dead letter counts as an acknowledgment.</summary>
public enum MessageType
{
    Acknowledgment = 1,
    Normal = 2,
    Report = 3,
}

/// <summary>A transactional queue ignores it.</summary>
public enum MessagePriority
{
    Lowest = 0,
    VeryLow = 1,
    Low = 2,
    Normal = 3,
    AboveNormal = 4,
    High = 5,
    VeryHigh = 6,
    Highest = 7,
}

/// <summary>Has no effect: Lanner always encrypts with AES-256-GCM.</summary>
public enum EncryptionAlgorithm
{
    None = 0,
    Rc2 = 0x6602,
    Rc4 = 0x6801,
}

/// <summary>Has no effect: Lanner always signs with ECDSA.</summary>
public enum HashAlgorithm
{
    None = 0,
    Md2 = 0x8001,
    Md4 = 0x8002,
    Md5 = 0x8003,
    Sha = 0x8004,
    Mac = 0x8005,
    Sha256 = 0x800C,
    Sha384 = 0x800D,
    Sha512 = 0x800E,
}

/// <summary>Windows' providers, none of which Lanner uses.</summary>
public enum CryptographicProviderType
{
    None = 0,
    RsaFull = 1,
    RsqSig = 2,
    Dss = 3,
    Fortezza = 4,
    MicrosoftExchange = 5,
    Ssl = 6,
    SttMer = 7,
    SttAcq = 8,
    SttBrnd = 9,
    SttRoot = 10,
    SttIss = 11,
}
