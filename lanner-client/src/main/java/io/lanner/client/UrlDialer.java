package io.lanner.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Protocol;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.OptionalInt;

/** Reaches the queue manager at a {@code lanner://host:port} URL. */
public final class UrlDialer implements Dialer {
    private final String host;
    private final int port;
    private final String user;
    private final Bytes secret;

    public UrlDialer(URI url, String user, String password) {
        // The URL stays out of the message: a mistaken one may hold a password.
        if (!"lanner".equalsIgnoreCase(url.getScheme())
                || url.getHost() == null
                || url.getPort() > 0xFFFF
                || url.getRawUserInfo() != null
                || url.getRawQuery() != null
                || url.getRawPath().length() > 1) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER, "a queue manager's URL is lanner://host:port and nothing more");
        }
        // The token's file ends with a line end, which is no part of it.
        String secret = Protocol.OWNER.equalsIgnoreCase(user) ? password.strip() : password;
        if (secret.isEmpty()) {
            throw new MessageQueueException(
                    ErrorCode.ACCESS_DENIED,
                    "no password was given; set LANNER_PASSWORD to the text of the queue manager's owner.token");
        }
        this.host = url.getHost();
        this.port = url.getPort() < 0 ? Protocol.DEFAULT_PORT : url.getPort();
        this.user = user;
        this.secret = Bytes.of(secret.getBytes(UTF_8));
    }

    @Override
    public Line dial() throws IOException {
        InetAddress address = InetAddress.getByName(host);
        if (!address.isLoopbackAddress()) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    host + " is not a loopback address, and a program connects only to its own machine's queue manager;"
                            + " run one here and lanner join, or use a tunnel such as ssh -L");
        }
        return new Line(new SocketTransport(new InetSocketAddress(address, port)), user, secret, OptionalInt.empty());
    }

    @Override
    public String toString() {
        return "lanner://" + host + ":" + port;
    }
}
