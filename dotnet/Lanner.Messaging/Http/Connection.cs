using System.Globalization;
using System.Net.Sockets;

namespace Lanner.Messaging.Http;

/// <summary>
/// One HTTP/1.1 connection, for one thread at a time. HttpClient would not do: on .NET Standard it cannot block without
/// a second thread, and it does not tell whether a failed request had left.
/// </summary>
internal sealed class Connection(Socket socket, Stream stream, string host) : IDisposable
{
    /// <summary>How long a server may take over and above the wait that it was asked for.</summary>
    public const int SilenceMs = 60_000;

    /// <summary>A message's 64 KiB of properties, percent-encoded, fit in this.</summary>
    private const int HeadBytes = 512 << 10;

    private const int BodyBytes = (1 << 30) + (1 << 20);

    private readonly StringBuilder head = new();
    private byte[] buffer = new byte[72 << 10];
    private int start;
    private int end;
    private int timeoutMs = SilenceMs;

    /// <summary>The Authorization header's line, once the server may be shown it.</summary>
    public string Credential { get; set; } = "";

    /// <summary>An idle connection has something to read only if the server has closed it.</summary>
    public bool IsStale => socket.Poll(0, SelectMode.SelectRead);

    public void Write(Request request)
    {
        if (timeoutMs != SilenceMs + request.WaitMs)
        {
            socket.ReceiveTimeout = timeoutMs = SilenceMs + request.WaitMs;
        }
        string text = head.Clear().Append(request.Method).Append(' ').Append(request.Target)
            .Append(" HTTP/1.1\r\nHost: ").Append(host).Append("\r\n").Append(Credential).Append(request.Headers.ToString())
            .Append("Content-Length: ").Append(request.Body.Sum(part => (long)part.Length)).Append("\r\n\r\n").ToString();
        start = end = 0;
        int filled = Put(Encoding.ASCII.GetBytes(text), 0);
        foreach (byte[] part in request.Body)
        {
            filled = Put(part, filled);
        }
        stream.Write(buffer, 0, filled);
    }

    /// <summary>Gathers small parts, so that a small request is one packet.</summary>
    private int Put(byte[] part, int filled)
    {
        if (part.Length <= buffer.Length - filled)
        {
            Buffer.BlockCopy(part, 0, buffer, filled, part.Length);
            return filled + part.Length;
        }
        stream.Write(buffer, 0, filled);
        stream.Write(part, 0, part.Length);
        return 0;
    }

    public Response ReadHead()
    {
        string status = ReadLine();
        if (!status.StartsWith("HTTP/1.", StringComparison.Ordinal) || status.Length < 12)
        {
            throw new IOException("the answer is not HTTP; is that the queue manager's HTTP port?");
        }
        var headers = new Dictionary<string, string>(23, StringComparer.OrdinalIgnoreCase);
        int headBytes = 0;
        for (string line = ReadLine(); line.Length > 0; line = ReadLine())
        {
            int colon = line.IndexOf(':');
            if (colon < 0 || (headBytes += line.Length) > HeadBytes)
            {
                throw new IOException("the answer's headers are malformed or too large");
            }
            headers[line.Substring(0, colon)] = line.Substring(colon + 1).Trim();
        }
        return new Response(Size(status.Substring(9, 3), NumberStyles.None), headers);
    }

    public Response ReadBody(Response response)
    {
        if (response.Raw("Content-Length") is { } length)
        {
            response.Body = ReadExactly(Size(length, NumberStyles.None));
        }
        else if (response.Raw("Transfer-Encoding") != null)
        {
            using var whole = new MemoryStream();
            for (byte[] chunk = ReadChunk(); chunk.Length > 0; chunk = ReadChunk())
            {
                whole.Write(chunk, 0, chunk.Length);
            }
            response.Body = whole.ToArray();
        }
        else if (response.Status != 204)
        {
            throw new IOException("the answer has no length, so it could be cut short unnoticed");
        }
        return response;
    }

    /// <summary>Empty at the body's end.</summary>
    public byte[] ReadChunk()
    {
        byte[] chunk = ReadExactly(Size(ReadLine().Split(';')[0], NumberStyles.HexNumber));
        return ReadLine().Length == 0 ? chunk : throw new IOException("a chunk of the answer is malformed");
    }

    private static int Size(string text, NumberStyles style) =>
        int.TryParse(text, style, CultureInfo.InvariantCulture, out int size) && size is >= 0 and <= BodyBytes
            ? size
            : throw new IOException("a number in the answer is malformed or too large");

    private byte[] ReadExactly(int count)
    {
        var bytes = new byte[count];
        int filled = Math.Min(count, end - start);
        Buffer.BlockCopy(buffer, start, bytes, 0, filled);
        start += filled;
        while (filled < count)
        {
            filled += ReadSome(bytes, filled);
        }
        return bytes;
    }

    private string ReadLine()
    {
        int lineEnd;
        while ((lineEnd = Array.IndexOf(buffer, (byte)'\n', start, end - start)) < 0)
        {
            Buffer.BlockCopy(buffer, start, buffer, 0, end - start);
            (start, end) = (0, end - start);
            if (end == buffer.Length)
            {
                Array.Resize(ref buffer, end < HeadBytes ? 2 * end : throw new IOException("a line of the answer is too long"));
            }
            end += ReadSome(buffer, end);
        }
        string line = Encoding.ASCII.GetString(buffer, start, Math.Max(0, lineEnd - start - 1));
        start = lineEnd + 1;
        return line;
    }

    private int ReadSome(byte[] target, int offset) =>
        stream.Read(target, offset, target.Length - offset) is > 0 and int count
            ? count
            : throw new EndOfStreamException("the connection was closed");

    /// <summary>From any thread. Ends a read that is waiting.</summary>
    public void Interrupt()
    {
        try
        {
            socket.Shutdown(SocketShutdown.Both);
        }
        catch (Exception e) when (IsBreak(e))
        {
            // It has ended already.
        }
    }

    /// <summary>Mono's TLS wraps its failures.</summary>
    public static bool IsBreak(Exception e) =>
        e is IOException or SocketException or ObjectDisposedException || (e is AggregateException { InnerException: { } cause } && IsBreak(cause));

    public void Dispose()
    {
        stream.Dispose();
        socket.Dispose();
    }
}
