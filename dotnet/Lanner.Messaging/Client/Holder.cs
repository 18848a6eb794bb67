namespace Lanner.Messaging.Client;

/// <summary>
/// A request that stays open, so that the queue manager frees what this process holds as soon as it dies. It is opened
/// at first use, and again after it has broken. Thread-safe.
/// </summary>
internal sealed class Holder(Api api, string? exclusiveAddress)
{
    private readonly object guard = new();
    private string? id;
    private Connection? connection;

    public string Open()
    {
        lock (guard)
        {
            if (id == null)
            {
                (Response head, Connection opened) = api.Open(new Request("POST", "/api/holder").With("exclusive", exclusiveAddress));
                string granted = head.Required("Lanner-Holder");
                (id, connection) = (granted, opened);
                new Thread(() => Watch(opened, granted)) { IsBackground = true, Name = "Lanner holder" }.Start();
            }
            return id;
        }
    }

    private void Watch(Connection watched, string granted)
    {
        try
        {
            while (watched.ReadChunk().Length > 0)
            {
                // Heartbeats.
            }
        }
        catch (Exception e) when (Connection.IsBreak(e))
        {
            // Its next user opens another, and hears of it if that fails.
        }
        Drop(granted);
        watched.Dispose();
    }

    /// <summary>Hangs up, unless it is another one by now.</summary>
    public void Drop(string? which)
    {
        lock (guard)
        {
            if (which == id)
            {
                connection?.Interrupt();
                (id, connection) = (null, null);
            }
        }
    }

    /// <summary>Returns once the queue manager has let go, so that another reader can start at once.</summary>
    public void Close()
    {
        lock (guard)
        {
            string? closing = id;
            try
            {
                if (closing != null)
                {
                    api.Once(new Request("DELETE", "/api/holder").With("holder", closing));
                }
            }
            catch (MessageQueueException)
            {
                // Hanging up does the same, a moment later.
            }
            Drop(closing);
        }
    }
}
