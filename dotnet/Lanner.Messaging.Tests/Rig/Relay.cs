using System.Net;
using System.Net.Sockets;

namespace Lanner.Messaging.Tests;

/// <summary>Stands between the client and the queue manager, and breaks the connection at a chosen request.</summary>
internal sealed class Relay : IDisposable
{
    private sealed class Fault(string request, bool arrives, Action? meanwhile)
    {
        public string Request => request;
        public bool Arrives => arrives;
        public Action? Meanwhile => meanwhile;
        public string? Answer { get; set; }
    }

    private readonly TcpListener listener = new(IPAddress.Loopback, 0);
    private readonly StringBuilder heard = new();
    private Fault? armed;

    /// <summary>Queues that are opened from now on go through it.</summary>
    public Relay()
    {
        listener.Start();
        Background(() =>
        {
            while (true)
            {
                Socket client = listener.AcceptSocket();
                Background(() => Serve(client), client);
            }
        });
        LannerClient.UseUrl($"http://127.0.0.1:{Port}", null, Server.Token);
    }

    public int Port => ((IPEndPoint)listener.LocalEndpoint).Port;

    /// <summary>The start of each request so far.</summary>
    public string Heard
    {
        get
        {
            lock (heard)
            {
                return heard.ToString();
            }
        }
    }

    /// <summary>The next request that starts so is carried out, and its answer is dropped.</summary>
    public void LoseAnswer(string request, Action? meanwhile = null) => Arm(new Fault(request, true, meanwhile));

    /// <summary>The next request that starts so never arrives.</summary>
    public void LoseRequest(string request, Action? meanwhile = null) => Arm(new Fault(request, false, meanwhile));

    /// <summary>The next request that starts so is denied, in the queue manager's name.</summary>
    public void Deny(string request) => Refuse(request, 403, """{"code":"ACCESS_DENIED","detail":"denied","outcome":"NOT_DONE"}""");

    /// <summary>The next check of its health is answered as a replica that does not lead would.</summary>
    public void Follow() => Refuse("GET /health", 503, """{"code":"SERVICE_NOT_AVAILABLE","detail":"this replica does not lead","outcome":"NOT_DONE"}""");

    private void Refuse(string request, int status, string problem) => Arm(new Fault(request, false, null)
    {
        Answer = $"HTTP/1.1 {status} \r\nConnection: close\r\nContent-Type: application/problem+json\r\nContent-Length: {problem.Length}\r\n\r\n{problem}",
    });

    public void Dispose()
    {
        listener.Stop();
        Arm(null);
    }

    private void Arm(Fault? next) => Equal(null, Interlocked.Exchange(ref armed, next)?.Request);

    private void Serve(Socket client)
    {
        using var server = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp) { NoDelay = true };
        server.Connect(IPAddress.Loopback, Server.Port);
        Fault? struck = null;
        var answers = Background(() => Pump(server, client, _ => Volatile.Read(ref struck) == null, () => struck?.Meanwhile?.Invoke()));
        Pump(client, server, text =>
        {
            lock (heard)
            {
                heard.Append(text);
                if (armed is { } fault && text.StartsWith(fault.Request, StringComparison.Ordinal))
                {
                    (struck, armed) = (fault, null);
                }
            }
            if (struck?.Answer is { } answer)
            {
                client.Send(Encoding.ASCII.GetBytes(answer));
            }
            return struck is not { Arrives: false };
        }, () => server.Shutdown(SocketShutdown.Both));
        answers.Join();
    }

    private static void Pump(Socket from, Socket to, Func<string, bool> passes, Action atEnd)
    {
        var buffer = new byte[1 << 16];
        try
        {
            for (int count; (count = from.Receive(buffer)) > 0 && passes(Encoding.ASCII.GetString(buffer, 0, Math.Min(count, 512)));)
            {
                to.Send(buffer, count, SocketFlags.None);
            }
        }
        finally
        {
            atEnd();
            to.Shutdown(SocketShutdown.Both);
        }
    }

    private static Thread Background(Action work, Socket? owned = null)
    {
        var thread = new Thread(() =>
        {
            try
            {
                work();
            }
            catch (Exception e) when (e is SocketException or InvalidOperationException or IOException)
            {
                // One end has gone, which the other finds out.
            }
            owned?.Dispose();
        })
        { IsBackground = true };
        thread.Start();
        return thread;
    }
}
