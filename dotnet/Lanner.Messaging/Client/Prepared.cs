namespace Lanner.Messaging.Client;

/// <summary>A transaction that the queue manager keeps on disk until it is told the outcome.</summary>
internal sealed class Prepared(Api api)
{
    /// <summary>"NET" in ASCII, which tells an administrator where it came from.</summary>
    private const int XidFormat = 0x4E4554;

    public string Xid { get; } = $"{XidFormat}:{Guid.NewGuid():N}:01";

    /// <summary>Says whether the queue manager has heard it. If it is away, a thread goes on trying while the process lives.</summary>
    public bool Decide(bool commit)
    {
        string decision = commit ? "commit" : "rollback";
        if (Tell(decision) is not { } failure)
        {
            return true;
        }
        Warnings.Report($"the outcome of a transaction has not been delivered; if it stays listed, run: lanner transaction resolve {Xid} --{decision}", failure);
        new Thread(() =>
        {
            while (Tell(decision) is { IsTransient: true })
            {
                Thread.Sleep(TimeSpan.FromSeconds(1));
            }
        })
        { IsBackground = true, Name = "Lanner outcome" }.Start();
        return false;
    }

    private MessageQueueException? Tell(string decision)
    {
        try
        {
            Json answer = api.Call(new Request("POST", "/api/prepared/decide").With("xid", Xid).With("decision", decision).AsRepeatable()).ToJson();
            if (answer["forced"] is { } forced && forced != decision)
            {
                Warnings.Report($"the outcome of {Xid} is {decision}, but an administrator has forced a {forced} on its messages", null);
            }
            return null;
        }
        catch (MessageQueueException e)
        {
            return e.LannerCode == Problems.NotFound ? null : e; // It has been decided, or was never prepared.
        }
    }
}
