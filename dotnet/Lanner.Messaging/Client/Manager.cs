namespace Lanner.Messaging.Client;

/// <summary>What a process keeps for one queue manager.</summary>
internal sealed class Manager
{
    private string? name;

    public Manager(Endpoint endpoint)
    {
        Api = new Api(endpoint);
        Producers = new Producers(Api);
        Holder = new Holder(Api, null);
    }

    public Api Api { get; }

    public Producers Producers { get; }

    /// <summary>Keeps what open transactions have received.</summary>
    public Holder Holder { get; }

    public string MachineName => name ??= Get("/api/status").Text("name");

    public Json Get(string route, string? queue = null) => Api.Call(new Request("GET", route).With("queue", queue)).ToJson();
}
