namespace Lanner.Messaging;

/// <summary>
/// Says which queue manager System.Messaging talks to. A program that never calls it gets the one in LANNER_URL or
/// LANNER_DATA, or in the user's standard directory. A queue keeps its queue manager until it is closed.
/// </summary>
public static class LannerClient
{
    private static Manager? current;

    /// <summary>How long a call waits for a queue manager that has gone away.</summary>
    public static TimeSpan ReconnectTimeout { get; set; } = TimeSpan.FromSeconds(30);

    internal static Manager Manager => LazyInitializer.EnsureInitialized(ref current, () => new Manager(Endpoint.FromEnvironment()))!;

    /// <summary>The one that runs in that data directory, as its owner.</summary>
    public static void UseDirectory(string path) => Use(new DirectoryEndpoint(Path.GetFullPath(path)));

    /// <summary>The one whose HTTP API is at that URL. A token needs no user.</summary>
    public static void UseUrl(string url, string? user, string? passwordOrToken) => Use(ReplicasEndpoint.At(url, user, passwordOrToken));

    /// <summary>The one that the environment names now.</summary>
    public static void UseEnvironment() => Use(Endpoint.FromEnvironment());

    private static void Use(Endpoint endpoint) => Interlocked.Exchange(ref current, new Manager(endpoint))?.Api.CloseIdle();
}
