package io.lanner.client;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Protocol;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/** Reaches the queue manager at a {@code lanner://host:port} URL. Any address but loopback takes TLS, as does {@code lanners://}. */
public final class UrlDialer implements Dialer {
    private final String scheme;
    private final String host;
    private final int port;
    private final Credential credential;
    private final TlsSettings tls;
    private @Nullable SSLContext context;

    public UrlDialer(URI url, String user, String password, TlsSettings tls) {
        this.scheme = String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT);
        // The URL stays out of the message: a mistaken one may hold a password.
        if (!List.of("lanner", "lanners").contains(scheme)
                || url.getHost() == null
                || url.getPort() > 0xFFFF
                || url.getRawUserInfo() != null
                || url.getRawQuery() != null
                || url.getRawPath().length() > 1) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER, "a queue manager's URL is lanner://host:port and nothing more");
        }
        this.host = url.getHost();
        this.port = url.getPort() < 0 ? Protocol.DEFAULT_PORT : url.getPort();
        this.credential = new Credential(user, password);
        this.tls = tls;
        if (credential.secret.isEmpty() && !tls.mayShowCertificate()) {
            throw new MessageQueueException(
                    ErrorCode.ACCESS_DENIED,
                    "no password was given; set LANNER_PASSWORD to a user's password, a token, or the text of the queue manager's owner.token");
        }
    }

    @Override
    public Line dial() throws IOException {
        InetAddress address = InetAddress.getByName(host);
        boolean secure = !address.isLoopbackAddress() || scheme.equals("lanners") || credential.secret.isEmpty();
        return new Line(
                new SocketTransport(new InetSocketAddress(address, port), secure ? this::secure : null),
                credential,
                secure,
                OptionalInt.empty());
    }

    private Socket secure(Socket plain) throws IOException {
        context = context == null ? tls.context() : context;
        SSLSocket socket =
                (SSLSocket) context.getSocketFactory().createSocket(plain, host.replaceAll("[\\[\\]]", ""), port, true);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
        try {
            socket.startHandshake();
        } catch (SSLHandshakeException e) {
            if (e.getCause() instanceof CertificateException) {
                throw new MessageQueueException(
                        ErrorCode.ACCESS_DENIED,
                        "the certificate of " + this + " is not trusted (" + e.getMessage()
                                + "); set LANNER_TRUST to a copy of its tls.crt, and use a name that it has",
                        e);
            }
            throw new IOException("it takes no TLS: " + e.getMessage(), e);
        }
        return socket;
    }

    @Override
    public String toString() {
        return scheme + "://" + host + ":" + port;
    }
}
