using System.Net;
using System.Net.Security;
using System.Net.Sockets;
using System.Security.Authentication;
using System.Security.Cryptography.X509Certificates;

namespace Lanner.Messaging.Http;

/// <summary>Where a queue manager is, and how to sign in there.</summary>
internal abstract class Endpoint
{
    private const int ConnectMs = 10_000;

    /// <summary>As the command line looks for it.</summary>
    public static Endpoint FromEnvironment() =>
        Variable("LANNER_URL") is { } url
            ? ReplicasEndpoint.At(url, Variable("LANNER_USER"), Variable("LANNER_PASSWORD"))
            : new DirectoryEndpoint(Variable("LANNER_DATA") ?? DirectoryEndpoint.Standard());

    /// <summary>Null if it is unset or empty.</summary>
    protected static string? Variable(string name) =>
        Environment.GetEnvironmentVariable(name) is { Length: > 0 } value ? value : null;

    public abstract Connection Dial();

    /// <summary>With a check of the server's certificate, it is TLS.</summary>
    protected static Connection Open(Uri url, RemoteCertificateValidationCallback? check, X509CertificateCollection? shown = null)
    {
        Socket socket = Connect(url);
        try
        {
            Stream stream = new NetworkStream(socket);
            if (check != null)
            {
                var tls = new SslStream(stream, false, check);
                tls.AuthenticateAsClient(url.DnsSafeHost, shown, SslProtocols.None, false);
                stream = tls;
            }
            return new Connection(socket, stream, url.Authority);
        }
        catch (Exception e)
        {
            socket.Dispose();
            if (e is AuthenticationException)
            {
                throw new MessageQueueException(
                    MessageQueueErrorCode.AccessDenied,
                    $"TLS with {url} failed ({e.Message}); set LANNER_TRUST to a copy of its tls.crt, and use a name that it has", e);
            }
            throw;
        }
    }

    private static Socket Connect(Uri url)
    {
        IPAddress[] addresses = IPAddress.TryParse(url.DnsSafeHost, out IPAddress? literal) ? [literal] : Dns.GetHostAddresses(url.DnsSafeHost);
        Exception failure = new IOException($"{url.Host} has no address");
        foreach (IPAddress address in addresses.OrderBy(each => each.AddressFamily))
        {
            var socket = new Socket(address.AddressFamily, SocketType.Stream, ProtocolType.Tcp);
            try
            {
                // An asynchronous connect would make every later read take a second thread. On Unix this timeout bounds it.
                socket.SendTimeout = ConnectMs;
                socket.Connect(address, url.Port);
                socket.SendTimeout = socket.ReceiveTimeout = Connection.SilenceMs;
                socket.NoDelay = true;
                return socket;
            }
            catch (SocketException e)
            {
                socket.Dispose();
                failure = e;
            }
        }
        throw failure;
    }
}
