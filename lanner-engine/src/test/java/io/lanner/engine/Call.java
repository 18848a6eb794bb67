package io.lanner.engine;

import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One request, however often it is repeated. Its times are those of the {@link Ledger}, which counts events. */
final class Call {
    static final long NEVER = Long.MAX_VALUE;

    final SimulatedClient client;
    final long number;
    final Request request;
    final Consumer<Reply> callback;
    boolean express;
    boolean cancelled;
    int timesSent;
    long issuedAt;
    long answeredAt = NEVER;

    /** The first that it was sent on. */
    @Nullable
    Wire wire;

    /** The first that left the engine, whether or not the client got it. */
    @Nullable
    Reply reply;

    Call(SimulatedClient client, long number, Request request, Consumer<Reply> callback) {
        this.client = client;
        this.number = number;
        this.request = request;
        this.callback = callback;
    }

    boolean isDone() {
        return reply instanceof Reply.Done || reply instanceof Reply.Count;
    }

    boolean isRefused() {
        return reply != null && !isDone();
    }

    @Override
    public String toString() {
        return request.getClass().getSimpleName() + " " + number + " (issued at " + issuedAt + ", sent " + timesSent
                + " times, " + (reply == null ? "unanswered" : reply + " at " + answeredAt) + ")";
    }
}
