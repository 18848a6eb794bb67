namespace System.Messaging;

/// <summary>A change to one trustee's rights.</summary>
public class AccessControlEntry
{
    private AccessControlEntryType entryType = AccessControlEntryType.Allow;

    public AccessControlEntry()
    {
    }

    public AccessControlEntry(Trustee trustee) => Trustee = Arguments.NotNull(trustee, nameof(trustee));

    public AccessControlEntry(
        Trustee trustee, GenericAccessRights genericAccessRights, StandardAccessRights standardAccessRights, AccessControlEntryType entryType)
        : this(trustee)
    {
        GenericAccessRights = genericAccessRights;
        StandardAccessRights = standardAccessRights;
        EntryType = entryType;
    }

    public Trustee? Trustee { get; set; }

    public AccessControlEntryType EntryType { get => entryType; set => entryType = Arguments.Defined(value, nameof(value)); }

    public GenericAccessRights GenericAccessRights { get; set; }

    public StandardAccessRights StandardAccessRights { get; set; }

    protected int CustomAccessRights { get; set; }

    /// <summary>The queue manager takes MSMQ's names for the single rights.</summary>
    internal string RightNames
    {
        get
        {
            MessageQueueAccessRights rights = (MessageQueueAccessRights)(CustomAccessRights | (int)StandardAccessRights)
                | StandsFor(GenericAccessRights.All, MessageQueueAccessRights.FullControl)
                | StandsFor(GenericAccessRights.Read, MessageQueueAccessRights.GenericRead)
                | StandsFor(GenericAccessRights.Write, MessageQueueAccessRights.GenericWrite);
            return string.Join(",", Enumerable.Range(0, 32).Select(bit => (MessageQueueAccessRights)(1 << bit))
                .Where(right => (right & rights & MessageQueueAccessRights.FullControl) != 0).Select(right => right.ToString()).DefaultIfEmpty("none"));
        }
    }

    private MessageQueueAccessRights StandsFor(GenericAccessRights shorthand, MessageQueueAccessRights rights) =>
        (GenericAccessRights & shorthand) != 0 ? rights : 0;
}
