namespace Lanner.Messaging.Tests;

public static class ConnectingTests
{
    private static void With(string variable, string value, Action test)
    {
        Environment.SetEnvironmentVariable(variable, value);
        try
        {
            test();
        }
        finally
        {
            Environment.SetEnvironmentVariable(variable, null);
        }
    }

    public static void AUrlInTheEnvironmentComesBeforeTheDirectory()
    {
        string path = NewQueue("a").Path;
        With("LANNER_URL", $"http://localhost:{Server.Port}", () =>
        {
            Fails(Code.AccessDenied, LannerClient.UseEnvironment);
            With("LANNER_PASSWORD", Server.Token, LannerClient.UseEnvironment);
        });
        Equal("a", Contents(Open(path)));
        With("LANNER_HTTP_PORT", $"{Server.Port}", () => LannerClient.UseUrl("lanner://localhost:1", null, Server.Token));
        Equal("a", Contents(Open(path)));
        LannerClient.UseUrl($"http://127.0.0.1:{Server.Port}", "alice", "wrong");
        Fails(Code.AccessDenied, () => MessageQueue.Exists(path));
    }

    public static void OfSeveralReplicasOnlyTheOneThatLeadsIsUsed()
    {
        string path = NewQueue("a").Path;
        using var follower = new Relay();
        follower.Follow();
        LannerClient.UseUrl($"http://127.0.0.1:{follower.Port},localhost:{Server.Port}", null, Server.Token);
        Equal("a", Open(path).Receive().Label);
        Equal((true, false), (follower.Heard.Contains("GET /health"), follower.Heard.Contains("/api/")));
    }

    public static void AUrlThatCouldLeakTheCredentialIsRefusedBeforeAnyConnection()
    {
        foreach (string url in new[] { "http://queues.invalid", "lanner://localhost:1", "https://alice:secret@localhost", "localhost" })
        {
            Equal(false, Fails(Code.InvalidParameter, () => LannerClient.UseUrl(url, null, "secret")).Message.Contains("secret"));
        }
    }

    public static void TheOwnersTokenIsNotShownToAStrangerOnItsPortEvenOneThatRelays()
    {
        using var stranger = new Relay();
        string directory = Directory.CreateDirectory(Server.Data + "-stale").FullName;
        LannerClient.UseDirectory(directory);
        Equal(false, Fails(Code.ServiceNotAvailable, () => Open("q").Send("a")).OutcomeUnknown);
        File.WriteAllText(Path.Combine(directory, "owner.token"), Server.Token);
        File.WriteAllText(Path.Combine(directory, "endpoints.json"), $"{{\"httpPort\":{stranger.Port}}}");
        Fails(Code.ServiceNotAvailable, () => Open("q").Send("a"));
        Equal((true, false), (stranger.Heard.Contains("challenge="), stranger.Heard.Contains("Authorization")));
    }

    public static void TlsIsFoundInTheDirectoryOrTrustedByItsCertificate()
    {
        string data = Server.Ask("tls");
        LannerClient.UseDirectory(data);
        string path = NewQueue("secret").Path;
        void ByUrl() => LannerClient.UseUrl($"https://localhost:{Server.PortIn(data)}", null, Server.TokenIn(data));
        ByUrl();
        Fails(Code.AccessDenied, () => Open(path).Peek());
        With("LANNER_TRUST", Path.Combine(data, "tls.crt"), ByUrl);
        MessageQueue queue = Open(path);
        using MessageQueueTransaction transaction = Begun();
        Equal("secret", queue.Receive(transaction).Body);
        transaction.Commit();
        IAsyncResult waiting = queue.BeginReceive();
        queue.Close();
        Fails(Code.OperationCanceled, () => queue.EndReceive(waiting));
    }
}
