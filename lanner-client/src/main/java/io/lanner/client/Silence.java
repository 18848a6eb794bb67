package io.lanner.client;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Tells a leader that is paused or cut off from one that has nothing to say. That answers any input with a pulse within a second. It counts
 * polls and not time, so a pause of the client's own is never held against the leader.
 */
final class Silence {
    private static final int POLLS_BEFORE_ASKING = 600 / Transport.POLL_MS;
    private static final int MOST_POLLS = 3000 / Transport.POLL_MS;
    private static final int MOST_SECONDS_OF_A_WRITE = 10;
    private static final Executor IN_A_SECOND = CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, Runnable::run);

    private final Transport transport;
    private final AtomicInteger silentPolls = new AtomicInteger();
    private final AtomicInteger secondsOfWrite = new AtomicInteger();
    private volatile boolean writing;
    private volatile boolean ended;

    Silence(Transport transport) {
        this.transport = transport;
        IN_A_SECOND.execute(this::lookAtWrite);
    }

    void onPoll(boolean heard) throws IOException {
        if (heard) {
            silentPolls.set(0);
            secondsOfWrite.set(0);
        } else if (silentPolls.incrementAndGet() >= MOST_POLLS) {
            throw new IOException("the leader has fallen silent");
        }
    }

    boolean isTimeToAsk() {
        return silentPolls.get() == POLLS_BEFORE_ASKING;
    }

    void setWriting(boolean now) {
        secondsOfWrite.set(0);
        writing = now;
    }

    void end() {
        ended = true;
    }

    /** A write that is stuck has no time limit of its own, and its thread may be the only one that would read. */
    private void lookAtWrite() {
        if (writing && secondsOfWrite.incrementAndGet() > MOST_SECONDS_OF_A_WRITE) {
            transport.close();
        } else if (!ended) {
            IN_A_SECOND.execute(this::lookAtWrite);
        }
    }
}
