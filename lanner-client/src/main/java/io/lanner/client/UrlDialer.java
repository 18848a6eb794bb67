package io.lanner.client;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Machine;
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
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/**
 * Reaches the queue manager at a {@code lanner://host:port} URL, which may list replicas with commas between. Any address but loopback takes
 * TLS, as does {@code lanners://}.
 */
public final class UrlDialer implements Dialer {
    private final String scheme;
    private final List<Machine> given;
    private final ReplicaList replicas;
    private final Credential credential;
    private final TlsSettings tls;
    private @Nullable SSLContext context;
    private boolean hasDialledPlain;

    public UrlDialer(URI url, String user, String password, TlsSettings tls) {
        this.scheme = String.valueOf(url.getScheme()).toLowerCase(Locale.ROOT);
        if (!List.of("lanner", "lanners").contains(scheme)
                || url.getRawAuthority() == null
                || url.getRawQuery() != null
                || url.getRawPath().length() > 1) {
            throw malformed();
        }
        this.given = Stream.of(url.getRawAuthority().split(",", -1))
                .map(UrlDialer::parse)
                .toList();
        this.replicas = new ReplicaList(given);
        this.credential = new Credential(user, password);
        this.tls = tls;
        if (credential.secret.isEmpty() && !tls.mayShowCertificate()) {
            throw new MessageQueueException(
                    ErrorCode.ACCESS_DENIED,
                    "no password was given; set LANNER_PASSWORD to a user's password, a token, or the text of the queue manager's owner.token");
        }
    }

    private static Machine parse(String address) {
        try {
            Machine machine = Machine.parse(address);
            return machine.port() == 0 ? new Machine(machine.host(), Protocol.DEFAULT_PORT) : machine;
        } catch (IllegalArgumentException e) {
            throw malformed();
        }
    }

    /** The URL stays out of the message: a mistaken one may hold a password. */
    private static MessageQueueException malformed() {
        return new MessageQueueException(
                ErrorCode.INVALID_PARAMETER, "a queue manager's URL is lanner://host:port and nothing more");
    }

    @Override
    public synchronized Line dial() throws IOException {
        Machine machine = replicas.next();
        InetAddress address = InetAddress.getByName(machine.host());
        boolean secure = !address.isLoopbackAddress() || scheme.equals("lanners") || credential.secret.isEmpty();
        // Whoever has taken a loopback port could name a host of their own, which would be shown the password.
        if (secure && hasDialledPlain && !given.contains(machine)) {
            throw new MessageQueueException(
                    ErrorCode.ACCESS_DENIED,
                    this + " has a replica at " + machine + "; use lanners://, or list the replicas in the URL");
        }
        hasDialledPlain |= !secure;
        SSLContext shown = secure ? context() : null;
        return new Line(
                new SocketTransport(
                        new InetSocketAddress(address, machine.port()),
                        shown == null ? null : plain -> secure(plain, machine, shown),
                        replicas.isReplicated()),
                credential,
                secure,
                OptionalInt.empty(),
                replicas);
    }

    @Override
    public ReplicaList replicas() {
        return replicas;
    }

    private SSLContext context() {
        context = context == null ? tls.context() : context;
        return context;
    }

    private Socket secure(Socket plain, Machine machine, SSLContext shown) throws IOException {
        try {
            return SocketTransport.startTls(plain, machine, shown);
        } catch (SSLHandshakeException e) {
            if (e.getCause() instanceof CertificateException) {
                throw new MessageQueueException(
                        ErrorCode.ACCESS_DENIED,
                        "the certificate of " + scheme + "://" + machine + " is not trusted (" + e.getMessage()
                                + "); set LANNER_TRUST to a copy of its "
                                + (replicas.isReplicated() ? LocalDialer.CERTIFICATES_FILE : "tls.crt")
                                + ", and use a name that it has",
                        e);
            }
            throw new IOException("it takes no TLS: " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return given.stream().map(Machine::toString).collect(Collectors.joining(",", scheme + "://", ""));
    }
}
