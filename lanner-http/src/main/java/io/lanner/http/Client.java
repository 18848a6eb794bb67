package io.lanner.http;

import io.lanner.core.ErrorCode;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.net.impl.ConnectionBase;
import java.time.Duration;
import java.util.ArrayDeque;

/** One connection, and the time by which it has to do something. */
final class Client {
    private static final long NEVER = Long.MAX_VALUE;

    final HttpConnection connection;
    final Bounds bounds;

    /** Those whose answer has not yet left, the oldest first. There are several only if it pipelines. */
    final ArrayDeque<Exchange> exchanges = new ArrayDeque<>(2);

    /** Whether it has yet to show the token. */
    boolean stranger = true;

    private final long openedNs = System.nanoTime();
    private long deadlineNs = NEVER;

    Client(HttpConnection connection, Bounds bounds) {
        this.connection = connection;
        this.bounds = bounds;
    }

    void expectWithin(Duration time) {
        deadlineNs = System.nanoTime() - openedNs + time.toNanos();
    }

    /** While it is the server's turn, as in a long poll. */
    void expectNothing() {
        deadlineNs = NEVER;
    }

    boolean isOverdue(long nowNs) {
        return nowNs - openedNs > (stranger ? bounds.stall().toNanos() : deadlineNs);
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
        for (Exchange each; (each = exchanges.poll()) != null; ) {
            each.end(false);
        }
    }
}
