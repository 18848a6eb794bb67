using System.Globalization;

namespace Lanner.Messaging.Client;

/// <summary>A message that is locked for this process.</summary>
internal sealed class Lease(Reader reader, string id, string? holder, Response message)
{
    private readonly string messageId = message.Required("Lanner-Id");
    private readonly long lookupId = long.Parse(message.Required("Lanner-Lookup-Id"), CultureInfo.InvariantCulture);

    public string Id => id;

    public string Address => reader.Address;

    public void GiveBack() => reader.Abandon(id, holder);

    /// <summary>After its lease has ended unasked, as at a restart. Null if the message is gone, or another receiver has it.</summary>
    public Lease? TakeAgain()
    {
        try
        {
            Lease? again = reader.Take(Selection.At(lookupId), default, holder != null, CancellationToken.None)?.Lease;
            if (again == null || again.messageId == messageId)
            {
                return again;
            }
            again.GiveBack();
            return null;
        }
        catch (MessageQueueException e) when (e.LannerCode == Reader.Locked)
        {
            return null;
        }
    }
}
