namespace System.Messaging;

/// <summary>An entry in terms of a queue's own rights.</summary>
public class MessageQueueAccessControlEntry : AccessControlEntry
{
    public MessageQueueAccessControlEntry(Trustee trustee, MessageQueueAccessRights rights) : base(trustee) => MessageQueueAccessRights = rights;

    public MessageQueueAccessControlEntry(Trustee trustee, MessageQueueAccessRights rights, AccessControlEntryType entryType)
        : this(trustee, rights) => EntryType = entryType;

    public MessageQueueAccessRights MessageQueueAccessRights
    {
        get => (MessageQueueAccessRights)CustomAccessRights;
        set => CustomAccessRights = (int)value;
    }
}
