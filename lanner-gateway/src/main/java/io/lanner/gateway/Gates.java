package io.lanner.gateway;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.embedded.Host;
import io.lanner.embedded.Inside;
import io.lanner.engine.access.Caller;
import io.lanner.engine.access.Origin;
import io.netty.channel.EventLoop;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** One queue manager as its gateways see it. Thread-safe. */
public final class Gates {
    /** What all bodies that are on their way in may hold in memory. */
    private static final long BUFFER_BYTES = 96 << 20;

    /** What all open transactions may keep for their commits. Past this they send their messages ahead. */
    static final long GATHERED_BYTES = 32 << 20;

    /** When they were set up, which is before any client can know of them. */
    public final long startMs = System.currentTimeMillis();

    final AtomicLong gathered = new AtomicLong();
    final Inside inside;
    private final Host host;
    private final AtomicLong buffered = new AtomicLong();

    public Gates(Host host) {
        this.host = host;
        this.inside = host.inside();
    }

    /** For administration, whose calls block. */
    public Host host() {
        return host;
    }

    /** The engine's thread. A gateway that runs on it saves every hand-off, and must never hold it up. */
    public EventLoop engineLoop() {
        return inside.loop().eventLoop();
    }

    /** Completes on that thread, or fails there with a {@link MessageQueueException}. An empty secret goes by the origin's certificate. */
    public CompletableFuture<Caller> signIn(String user, String secret, Origin origin, Executor thread) {
        return inside.engine().signIn(user, secret, origin).whenCompleteAsync((caller, refusal) -> {}, thread);
    }

    /**
     * For a client that has signed in.
     *
     * @param thread runs its tasks in order on the one thread that uses the gate
     * @param onLost hears if the queue manager ends it
     */
    public Gate open(Caller caller, Origin origin, Executor thread, Consumer<MessageQueueException> onLost) {
        return new Gate(this, caller, origin, thread, onLost);
    }

    /** Counts memory that a client's unfinished input takes. Fails, and counts nothing, if there is too much. */
    public void reserve(long bytes) {
        if (buffered.addAndGet(bytes) > BUFFER_BYTES) {
            buffered.addAndGet(-bytes);
            throw new MessageQueueException(
                    ErrorCode.INSUFFICIENT_RESOURCES,
                    "the limit of " + (BUFFER_BYTES >> 20) + " MiB of half-sent messages is reached; try again");
        }
    }

    public void release(long bytes) {
        buffered.addAndGet(-bytes);
    }
}
