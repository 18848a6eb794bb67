namespace Lanner.Messaging.Http;

/// <summary>Whichever of a queue manager's replicas leads. Only that one calls itself healthy.</summary>
internal sealed class ReplicasEndpoint(UrlEndpoint[] replicas) : Endpoint
{
    private const int AnswerMs = 2000;

    private volatile int lastLeader;

    /// <summary>A URL may list several addresses after its scheme, with commas between.</summary>
    public static Endpoint At(string url, string? user, string? secret)
    {
        int start = url.IndexOf("://", StringComparison.Ordinal) is >= 0 and int end ? end + "://".Length : 0;
        UrlEndpoint[] each = url.Substring(start).Split(',').Select(address => new UrlEndpoint(url.Substring(0, start) + address, user, secret)).ToArray();
        return each.Length == 1 ? each[0] : new ReplicasEndpoint(each);
    }

    public override Connection Dial()
    {
        var troubles = new List<string>();
        foreach (int replica in Enumerable.Range(lastLeader, replicas.Length).Select(turn => turn % replicas.Length))
        {
            Connection? connection = null;
            try
            {
                connection = replicas[replica].Dial();
                using var impatience = new CancellationTokenSource(AnswerMs);
                Response health;
                using (impatience.Token.Register(connection.Interrupt))
                {
                    connection.Write(new Request("GET", "/health"));
                    health = connection.ReadBody(connection.ReadHead());
                }
                if (health.Status < 500 && !impatience.IsCancellationRequested)
                {
                    lastLeader = replica;
                    (Connection leader, connection) = (connection, null);
                    return leader;
                }
                troubles.Add(Problems.Of(health).Message);
            }
            catch (Exception e) when (Connection.IsBreak(e))
            {
                troubles.Add(e.Message);
            }
            finally
            {
                connection?.Dispose();
            }
        }
        throw new IOException(string.Join("; ", troubles.Distinct()));
    }

    public override string ToString() => string.Join(" or ", replicas.AsEnumerable());
}
