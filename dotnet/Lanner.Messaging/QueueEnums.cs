namespace System.Messaging;

/// <summary>What a MessageQueue object may be used for.</summary>
public enum QueueAccessMode
{
    Receive = 1,
    Send = 2,
    SendAndReceive = 3,
    Peek = 32,
    ReceiveAndAdmin = 129,
    PeekAndAdmin = 160,
}

/// <summary>Whether a queue takes encrypted messages.</summary>
public enum EncryptionRequired
{
    None = 0,
    Optional = 1,
    Body = 2,
}

/// <summary>Where a cursor looks.</summary>
public enum PeekAction
{
    Current = int.MinValue,
    Next = int.MinValue + 1,
}

/// <summary>Which message a lookup id leads to.</summary>
public enum MessageLookupAction
{
    Current = 0,
    Next = 1,
    Previous = 2,
    First = 4,
    Last = 8,
}

/// <summary>Where a MessageQueueTransaction stands.</summary>
public enum MessageQueueTransactionStatus
{
    Aborted = 0,
    Committed = 1,
    Initialized = 2,
    Pending = 3,
}

/// <summary>No transaction, the ambient one if there is one, or one of this call alone.</summary>
public enum MessageQueueTransactionType
{
    None = 0,
    Automatic = 1,
    Single = 3,
}
