using System.Net;
using System.Runtime.InteropServices;
using System.Security.Cryptography;

namespace Lanner.Messaging.Http;

/// <summary>The queue manager that runs in a data directory, as its owner, on whatever port it has now.</summary>
internal sealed class DirectoryEndpoint(string directory) : Endpoint
{
    public static string Standard()
    {
        string home = Environment.GetFolderPath(Environment.SpecialFolder.UserProfile);
        return RuntimeInformation.IsOSPlatform(OSPlatform.Windows)
            ? Path.Combine(Variable("LOCALAPPDATA") ?? Path.Combine(home, "AppData", "Local"), "Lanner")
            : RuntimeInformation.IsOSPlatform(OSPlatform.OSX)
                ? Path.Combine(home, "Library", "Application Support", "Lanner")
                : Path.Combine(Variable("XDG_DATA_HOME") ?? Path.Combine(home, ".local", "share"), "lanner");
    }

    public override Connection Dial()
    {
        Uri url = CurrentUrl();
        string token = Read("owner.token").Trim();
        string certificate = "";
        // No authority need vouch for the certificate: the proof below covers it, and nothing is sent before that.
        Connection connection = Open(url, url.Scheme == "http" ? null : (_, shown, _, _) =>
        {
            using var sha256 = SHA256.Create();
            certificate = Hex(sha256.ComputeHash(shown.GetRawCertData()));
            return true;
        });
        try
        {
            DemandProof(connection, token, $"lanner-http {url.Port} {certificate} ");
            connection.Credential = $"Authorization: Bearer {token}\r\n";
            return connection;
        }
        catch
        {
            connection.Dispose();
            throw;
        }
    }

    /// <summary>After a crash anybody may listen on the port that the directory still names.</summary>
    private static void DemandProof(Connection connection, string token, string claim)
    {
        var nonce = new byte[16];
        using (var random = RandomNumberGenerator.Create())
        {
            random.GetBytes(nonce);
        }
        connection.Write(new Request("GET", "/health").With("challenge", Hex(nonce)));
        using var hmac = new HMACSHA256(Encoding.UTF8.GetBytes(token));
        if (connection.ReadBody(connection.ReadHead())["Lanner-Proof"] != Hex(hmac.ComputeHash(Encoding.UTF8.GetBytes(claim + Hex(nonce)))))
        {
            throw new IOException("what listens on its port is not that queue manager");
        }
    }

    private Uri CurrentUrl()
    {
        try
        {
            Json endpoints = Json.Parse(Read("endpoints.json"));
            IPAddress host = IPAddress.Parse((endpoints["host"] ?? "127.0.0.1").Split('%')[0]);
            host = host.Equals(IPAddress.Any) || host.Equals(IPAddress.IPv6Any) ? IPAddress.Loopback : host;
            long port = endpoints.Number("httpPort") ?? throw new IOException("it does not serve HTTP");
            return new UriBuilder(endpoints.Flag("tls") ? "https" : "http", host.ToString(), (int)port).Uri;
        }
        catch (FormatException e)
        {
            throw new IOException("its endpoints.json is garbled", e);
        }
    }

    private string Read(string file)
    {
        string path = Path.Combine(directory, file);
        try
        {
            // Shared fully, or on Windows a starting queue manager could not replace it.
            using var reader = new StreamReader(new FileStream(path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite | FileShare.Delete));
            return reader.ReadToEnd();
        }
        catch (UnauthorizedAccessException e)
        {
            throw new MessageQueueException(
                MessageQueueErrorCode.AccessDenied, $"cannot read {path}; run as the user who owns it, or set LANNER_URL and a credential", e);
        }
    }

    private static string Hex(byte[] bytes) => BitConverter.ToString(bytes).Replace("-", "").ToLowerInvariant();

    public override string ToString() => "in " + directory;
}
