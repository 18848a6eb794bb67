using System.Net.Security;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;
using System.Text.RegularExpressions;

namespace Lanner.Messaging.Http;

/// <summary>The queue manager at a URL, as a user with a password, a token or a certificate.</summary>
internal sealed class UrlEndpoint : Endpoint
{
    private const int StandardNativePort = 18010;
    private const int StandardHttpPort = 18080;

    private readonly Uri url;
    private readonly string credential;
    private readonly X509Certificate2Collection? trusted;
    private readonly X509CertificateCollection? shown;

    public UrlEndpoint(string address, string? user, string? secret)
    {
        url = HttpUrlOf(address);
        try
        {
            trusted = Variable("LANNER_TRUST") is { } pem ? CertificatesIn(File.ReadAllText(pem)) : null;
            shown = Variable("LANNER_KEYSTORE") is { } store ? [new X509Certificate2(store, Variable("LANNER_KEYSTORE_PASSWORD") ?? "")] : null;
        }
        catch (Exception e) when (e is IOException or UnauthorizedAccessException or CryptographicException or FormatException)
        {
            throw new MessageQueueException(MessageQueueErrorCode.InvalidParameter, $"cannot read LANNER_TRUST or LANNER_KEYSTORE: {e.Message}", e);
        }
        if (secret == null && shown == null)
        {
            throw new MessageQueueException(
                MessageQueueErrorCode.AccessDenied, "no password was given; set LANNER_PASSWORD to a user's password or a token");
        }
        credential = secret == null
            ? ""
            : $"Authorization: Basic {Convert.ToBase64String(Encoding.UTF8.GetBytes($"{user ?? "owner"}:{secret}"))}\r\n";
    }

    /// <summary>The URL stays out of the errors: a mistaken one may hold a password.</summary>
    private static Uri HttpUrlOf(string address)
    {
        if (!Uri.TryCreate(address, UriKind.Absolute, out Uri? given) || given.UserInfo != "" || given.PathAndQuery.Length > 1
            || given.Scheme is not ("http" or "https" or "lanner" or "lanners") || given.Host == "")
        {
            throw Invalid("a queue manager's URL is https://host:port and nothing more");
        }
        if (given.Scheme is "http" or "https")
        {
            return given.Scheme == "https" || given.IsLoopback ? given : throw Invalid("any address but loopback takes https://");
        }
        // A guess at the HTTP port could reach another queue manager on the same computer.
        int port = int.TryParse(Variable("LANNER_HTTP_PORT"), out int stated) && stated is > 0 and <= ushort.MaxValue ? stated
            : given.Port is -1 or StandardNativePort ? StandardHttpPort
            : throw Invalid("that lanner:// URL does not tell the HTTP port; give the API's URL, or set LANNER_HTTP_PORT");
        return new UriBuilder(given.Scheme == "lanner" && given.IsLoopback ? "http" : "https", given.Host, port).Uri;
    }

    private static MessageQueueException Invalid(string why) => new(MessageQueueErrorCode.InvalidParameter, why);

    private static X509Certificate2Collection CertificatesIn(string pem) => new(
        Regex.Matches(pem, "-----BEGIN CERTIFICATE-----([^-]+)-----END").Cast<Match>()
            .Select(block => new X509Certificate2(Convert.FromBase64String(block.Groups[1].Value))).ToArray());

    public override Connection Dial()
    {
        Connection connection = Open(url, url.Scheme == "https" ? IsTrusted : null, shown);
        connection.Credential = credential;
        return connection;
    }

    private bool IsTrusted(object sender, X509Certificate certificate, X509Chain presented, SslPolicyErrors errors)
    {
        if (trusted == null || (errors & ~SslPolicyErrors.RemoteCertificateChainErrors) != 0)
        {
            return errors == SslPolicyErrors.None;
        }
        using var leaf = new X509Certificate2(certificate);
        if (IsAnchor(leaf))
        {
            // Lanner's own certificate signs itself, with a kind of key for which Mono cannot build a chain.
            return leaf.NotBefore <= DateTime.Now && DateTime.Now <= leaf.NotAfter;
        }
        using var chain = new X509Chain();
        chain.ChainPolicy.RevocationMode = X509RevocationMode.NoCheck;
        chain.ChainPolicy.VerificationFlags = X509VerificationFlags.AllowUnknownCertificateAuthority;
        chain.ChainPolicy.ExtraStore.AddRange(trusted);
        chain.ChainPolicy.ExtraStore.AddRange(Members(presented).ToArray());
        return chain.Build(leaf) && Members(chain).Any(IsAnchor);
    }

    private bool IsAnchor(X509Certificate2 certificate) =>
        trusted.Cast<X509Certificate2>().Any(anchor => anchor.RawData.SequenceEqual(certificate.RawData));

    private static IEnumerable<X509Certificate2> Members(X509Chain? chain) =>
        chain?.ChainElements.Cast<X509ChainElement>().Select(element => element.Certificate) ?? [];

    public override string ToString() => "at " + url;
}
