namespace System.Messaging;

/// <summary>What may be done with a queue.</summary>
[Flags]
public enum MessageQueueAccessRights
{
    DeleteMessage = 0x1,
    PeekMessage = 0x2,
    ReceiveMessage = 0x3,
    WriteMessage = 0x4,
    DeleteJournalMessage = 0x8,
    ReceiveJournalMessage = 0xA,
    SetQueueProperties = 0x10,
    GetQueueProperties = 0x20,
    DeleteQueue = 0x10000,
    GetQueuePermissions = 0x20000,
    GenericWrite = 0x20024,
    GenericRead = 0x2002B,
    ChangeQueuePermissions = 0x40000,
    TakeQueueOwnership = 0x80000,
    FullControl = 0xF003F,
}

/// <summary>Windows' shorthands for sets of rights.</summary>
[Flags]
public enum GenericAccessRights
{
    None = 0,
    All = 0x10000000,
    Execute = 0x20000000,
    Write = 0x40000000,
    Read = int.MinValue,
}

/// <summary>The rights that every object of Windows has.</summary>
[Flags]
public enum StandardAccessRights
{
    None = 0,
    Delete = 0x10000,
    ReadSecurity = 0x20000,
    Read = ReadSecurity,
    Write = ReadSecurity,
    Execute = ReadSecurity,
    WriteSecurity = 0x40000,
    ModifyOwner = 0x80000,
    Required = 0xD0000,
    Synchronize = 0x100000,
    All = 0x1F0000,
}

/// <summary>What an entry does to its trustee's rights.</summary>
public enum AccessControlEntryType
{
    Allow = 1,
    Set = 2,
    Deny = 3,
    Revoke = 4,
}

/// <summary>What a trustee's name stands for.</summary>
public enum TrusteeType
{
    Unknown = 0,
    User = 1,
    Group = 2,
    Domain = 3,
    Alias = 4,
    Computer = 5,
}
