package io.lanner.client;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Reply;
import java.io.IOException;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Opens a session's connections, backing off through an outage. Used by one thread at a time: the reader. */
final class Redialer {
    private static final long FIRST_PAUSE_NS = 5_000_000;
    private static final long LONGEST_PAUSE_NS = 200_000_000;

    /** With no attempt for this long, those who waited have left, and the next caller gets the whole patience. */
    private static final long ABANDONED_NS = 1_000_000_000;

    /** How long a first connection waits for replicas to choose a leader. */
    private static final long ELECTION_NS = 10_000_000_000L;

    /** Unless {@code remembered}, the outcomes of earlier commands are gone and this is a new session. */
    record Connected(Link link, boolean remembered, long run, String user) {}

    private final Dialer dialer;
    private final long patienceNs;
    private final ReentrantLock lock;
    private UUID session = UUID.randomUUID();
    private boolean remembered = true;
    private long attempt;
    private boolean welcomed;
    private long outageStartNs;
    private long lastFailureNs;
    private long pauseNs;

    /** What a replica has last said in this outage. */
    private @Nullable Exception refusal;

    Redialer(Dialer dialer, Duration patience, ReentrantLock lock) {
        this.dialer = dialer;
        this.patienceNs = TimeUnit.NANOSECONDS.convert(patience);
        this.lock = lock;
    }

    /**
     * The first connection fails at once: a mistyped port should not cost the whole of the patience. Replicas are each tried, and are given
     * the time of an election if one of them is there.
     */
    Connected connect() {
        long startNs = System.nanoTime();
        for (int tries = 1; ; tries++) {
            try {
                return logIn();
            } catch (IOException e) {
                boolean untried = tries < dialer.replicas().size() * (refusal == null ? 1 : 2);
                if (!untried && (refusal == null || System.nanoTime() - startNs > Math.min(patienceNs, ELECTION_NS))) {
                    throw unavailable(e);
                }
                LockSupport.parkNanos(untried ? 0 : LONGEST_PAUSE_NS / 4);
            }
        }
    }

    /** Tries once. Null means try again; an exception means give up. */
    @Nullable
    Connected reconnect() {
        if (pauseNs == 0 || System.nanoTime() - lastFailureNs > ABANDONED_NS) {
            outageStartNs = System.nanoTime();
            refusal = null;
        }
        LockSupport.parkNanos(pauseNs);
        pauseNs = Math.min(Math.max(FIRST_PAUSE_NS, 2 * pauseNs), LONGEST_PAUSE_NS);
        try {
            return logIn();
        } catch (IOException e) {
            lastFailureNs = System.nanoTime();
            if (lastFailureNs - outageStartNs < patienceNs) {
                return null;
            }
            pauseNs = 0;
            throw unavailable(e);
        } catch (MessageQueueException e) {
            pauseNs = 0;
            throw e;
        }
    }

    /** Whether a queue manager that closes a connection for this reason may take the next one. */
    static boolean isPassing(ErrorCode reason) {
        return reason == ErrorCode.SERVICE_NOT_AVAILABLE;
    }

    private Connected logIn() throws IOException {
        Link link = new Link(dialer.dial(), lock);
        try {
            Reply.Welcome welcome = link.logIn(session, ++attempt, welcomed);
            welcomed = welcome.remembered();
            if (!welcomed) {
                link.close();
                session = UUID.randomUUID();
                remembered = false;
                return logIn();
            }
            Connected connected = new Connected(link, remembered, welcome.run(), welcome.user());
            if (!welcome.replicas().isEmpty()) {
                link.expectPulses();
            }
            remembered = true;
            pauseNs = 0;
            return connected;
        } catch (IOException | RuntimeException e) {
            link.close();
            if (e instanceof NotLeaderException answer) {
                refusal = answer;
            } else if (e instanceof MessageQueueException passing && isPassing(passing.code())) {
                refusal = dialer.replicas().isReplicated() ? passing : null;
                throw new IOException(passing.getMessage(), passing);
            }
            throw e;
        }
    }

    private MessageQueueException unavailable(IOException cause) {
        if (cause.getCause() instanceof MessageQueueException far
                && far.code() == ErrorCode.REMOTE_MACHINE_NOT_AVAILABLE) {
            return far;
        }
        if (refusal != null) {
            return new MessageQueueException(
                    ErrorCode.SERVICE_NOT_AVAILABLE,
                    "no replica of " + dialer + " leads (" + refusal.getMessage()
                            + "); see that most of them run, and reach one another",
                    refusal);
        }
        return new MessageQueueException(
                ErrorCode.SERVICE_NOT_AVAILABLE,
                "no queue manager answers at " + dialer + " (" + cause.getMessage() + "); start it with: lanner serve",
                cause);
    }
}
