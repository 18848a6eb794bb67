package io.lanner.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.ErrorCode;
import io.lanner.engine.access.Caller;
import io.lanner.engine.access.Origin;
import io.lanner.engine.access.Usage;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.net.impl.ConnectionBase;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** One connection, and the time by which it has to do something. */
final class Client {
    private static final long NEVER = Long.MAX_VALUE;

    final HttpConnection connection;
    final Bounds bounds;

    /** Those whose answer has not yet left, the oldest first. There are several only if it pipelines. */
    final ArrayDeque<Exchange> exchanges = new ArrayDeque<>(2);

    /** Who last signed in on it, and with what header. Null while it is a stranger. */
    private @Nullable Caller caller;

    private byte[] credential = new byte[0];

    /** Whether that is a link or a session, which has to be looked up each time. */
    private boolean fleeting;

    Origin origin = Origin.EMBEDDED;

    /** The last Host header that was found to be ours. */
    @Nullable
    String host;

    private final long openedNs = System.nanoTime();
    private long deadlineNs = NEVER;
    private long welcomedNs;

    Client(HttpConnection connection, Bounds bounds) {
        this.connection = connection;
        this.bounds = bounds;
    }

    boolean isStranger() {
        return caller == null;
    }

    /** Null unless that very credential has been checked on it, and still holds. A proxy may bring many users' requests. */
    @Nullable
    Caller callerFor(String header) {
        return caller != null
                        && !caller.hasEnded()
                        && !fleeting
                        && MessageDigest.isEqual(credential, header.getBytes(UTF_8))
                ? caller
                : null;
    }

    /** Fails if that user has too many connections. */
    void seat(Caller known, String header, boolean fleeting) {
        if (caller == null || !caller.usage().equals(known.usage())) {
            known.usage().take(Usage.Of.CONNECTIONS, 1);
            unseat();
        }
        caller = known;
        credential = header.getBytes(UTF_8);
        this.fleeting = fleeting;
    }

    private void unseat() {
        if (caller != null) {
            caller.usage().add(Usage.Of.CONNECTIONS, -1);
        }
    }

    void expectWithin(Duration time) {
        deadlineNs = System.nanoTime() - openedNs + time.toNanos();
    }

    /** While it is the server's turn, as in a long poll. */
    void expectNothing() {
        deadlineNs = NEVER;
    }

    boolean isOverdue(long nowNs) {
        return nowNs - openedNs > (isStranger() ? welcomedNs + bounds.stall().toNanos() : deadlineNs);
    }

    /** A stranger's time starts afresh. */
    void renewWelcome() {
        welcomedNs = System.nanoTime() - openedNs;
    }

    void onOverdue() {
        dropFor(new Problem(408, ErrorCode.OPERATION_CANCELED, "the request's body stood still for too long"));
    }

    void onBroken() {
        dropFor(new Problem(
                400, ErrorCode.PROTOCOL_ERROR, "the request's body is cut short, or its chunks are malformed"));
    }

    /** Only a request that is still being read is told, since any other may have had its effect. */
    private void dropFor(Problem problem) {
        Exchange last = exchanges.peekLast();
        if (last != null && last.isUnanswered() && !last.request.isEnded()) {
            last.fail(problem);
        }
        drop();
    }

    /** At once. A plain close would wait for ever behind output that the client does not read. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void drop() {
        if (connection instanceof ConnectionBase base) {
            base.channelHandlerContext().flush().close();
        } else {
            connection.close();
        }
    }

    void onClosed() {
        unseat();
        caller = null;
        for (Exchange each; (each = exchanges.poll()) != null; ) {
            each.end(false);
        }
    }
}
