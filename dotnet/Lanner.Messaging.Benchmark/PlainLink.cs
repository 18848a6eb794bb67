using System.Net;
using System.Net.Sockets;

namespace Lanner.Messaging.Benchmark;

/// <summary>The least that HTTP takes, as in the row "http": ready-made requests on one socket, with no key, and no header read but two.</summary>
internal sealed class PlainLink : ILink
{
    private readonly Socket socket = new(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp) { NoDelay = true };
    private readonly byte[] buffer = new byte[128 << 10];
    private readonly string queue;
    private readonly string headers;

    public PlainLink(int port, string token, string path)
    {
        socket.Connect(IPAddress.Loopback, port);
        queue = Uri.EscapeDataString(path);
        headers = $" HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\nContent-Length: ";
    }

    public void Send(byte[] body) => Post("/api/messages?queue=" + queue, body, "201");

    public byte[] Receive()
    {
        (string head, byte[] body) = Post("/api/receive?queue=" + queue, [], "200");
        Post($"/api/leases/{Header(head, "Lanner-Lease: ")}/commit", [], "204");
        return body;
    }

    private (string Head, byte[] Body) Post(string target, byte[] body, string status)
    {
        string request = $"POST {target}{headers}{body.Length}\r\n\r\n";
        int length = Encoding.ASCII.GetBytes(request, 0, request.Length, buffer, 0);
        body.CopyTo(buffer, length);
        socket.Send(buffer, length + body.Length, SocketFlags.None);

        int filled = 0;
        int headEnd = 0;
        while (headEnd < 4 || buffer[headEnd - 1] != '\n' || buffer[headEnd - 3] != '\n')
        {
            filled += headEnd == filled ? Read(buffer, filled) : 0;
            headEnd++;
        }
        string head = Encoding.ASCII.GetString(buffer, 0, headEnd);
        var answer = new byte[int.Parse(Header(head, "content-length: ") ?? "0")];
        Buffer.BlockCopy(buffer, headEnd, answer, 0, filled -= headEnd);
        while (filled < answer.Length)
        {
            filled += Read(answer, filled);
        }
        return head.Substring(9, 3) == status ? (head, answer) : throw new IOException(head + Encoding.UTF8.GetString(answer));
    }

    private int Read(byte[] target, int offset) =>
        socket.Receive(target, offset, target.Length - offset, SocketFlags.None) is > 0 and int count ? count : throw new EndOfStreamException();

    private static string? Header(string head, string name)
    {
        int at = head.IndexOf(name, StringComparison.Ordinal);
        return at < 0 ? null : head.Substring(at + name.Length, head.IndexOf('\r', at) - at - name.Length);
    }
}
