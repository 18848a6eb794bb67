package io.lanner.client;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A request that waits for its reply. The session's lock guards it until it is answered. */
public final class Call {
    final long number;
    final Request request;
    final int bytes;
    final boolean express;
    final int origin;
    final @Nullable Consumer<Call> callback;
    private final long startedNs;

    /** Whether the queue manager may have seen it. */
    boolean sent;

    boolean cancelled;

    /** That of the connection which brought its reply. */
    int generation;

    @Nullable
    Condition wakeUp;

    private @Nullable Reply reply;
    private @Nullable MessageQueueException failure;

    Call(long number, Request request, int bytes, boolean express, int origin, @Nullable Consumer<Call> callback) {
        this.number = number;
        this.request = request;
        this.bytes = bytes;
        this.express = express;
        this.origin = origin;
        this.callback = callback;
        this.startedNs = request instanceof Request.Read ? System.nanoTime() : 0;
    }

    /** The reply, or the failure thrown. */
    public <T extends Reply> T result(Class<T> expected) {
        if (failure != null) {
            throw new MessageQueueException(
                    failure.code(), failure.outcome(), failure.getMessage(), failure.getCause());
        }
        return Link.expect(Objects.requireNonNull(reply), expected);
    }

    public Session.Reading reading() {
        return new Session.Reading(result(Reply.Messages.class), generation);
    }

    boolean isCommand() {
        return request instanceof Request.Command;
    }

    boolean isAnswered() {
        return reply != null || failure != null;
    }

    void answer(@Nullable Reply reply, @Nullable MessageQueueException failure) {
        this.reply = reply;
        this.failure = failure;
        if (wakeUp != null) {
            wakeUp.signalAll();
        }
    }

    /** The request as it goes to a new connection: a read waits only for what is left of its time. */
    Request repeated() {
        if (request instanceof Request.Read read && (cancelled || read.timeoutMs() != Long.MAX_VALUE)) {
            long leftMs = read.timeoutMs() - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startedNs);
            return read.with(read.path(), read.max(), cancelled ? 0 : Math.max(0, leftMs));
        }
        return request;
    }
}
