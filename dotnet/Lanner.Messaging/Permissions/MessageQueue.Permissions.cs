namespace System.Messaging;

public partial class MessageQueue
{
    public void SetPermissions(string user, MessageQueueAccessRights rights) => SetPermissions(user, rights, AccessControlEntryType.Allow);

    public void SetPermissions(string user, MessageQueueAccessRights rights, AccessControlEntryType entryType) =>
        SetPermissions(new MessageQueueAccessControlEntry(new Trustee(Arguments.NotNull(user, nameof(user))), rights, entryType));

    public void SetPermissions(MessageQueueAccessControlEntry ace) => Apply(Arguments.NotNull(ace, nameof(ace)));

    /// <summary>The entries are applied one by one, so those before one that fails stay.</summary>
    public void SetPermissions(AccessControlList dacl)
    {
        foreach (AccessControlEntry entry in Arguments.NotNull(dacl, nameof(dacl)))
        {
            Apply(entry);
        }
    }

    public void ResetPermissions() => EditPermissions(("action", "reset"));

    private void Apply(AccessControlEntry entry)
    {
        string trustee = (entry.Trustee ?? throw new InvalidOperationException("The entry has no Trustee.")).LannerName;
        string rights = entry.EntryType == AccessControlEntryType.Revoke ? "manage" : entry.RightNames;
        try
        {
            EditPermissions(("action", entry.EntryType.ToString()), ("trustee", trustee), ("rights", rights));
        }
        catch (MessageQueueException e) when (e.LannerCode is Problems.NotFound or "INVALID_PARAMETER")
        {
            throw new InvalidOperationException($"Cannot set permissions for {entry.Trustee.Name}: {e.Message}.", e);
        }
    }

    private void EditPermissions(params (string, object?)[] edit) =>
        Manager.Api.Call(new Request("POST", "/api/queue/permissions").With("queue", Address).WithJson(edit).AsRepeatable());
}
