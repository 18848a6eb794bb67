package io.lanner.core;

import java.time.Instant;
import java.util.Optional;

/**
 * The messages that wait on this machine for one queue of another.
 *
 * @param path the address that they were sent to
 * @param destination where they go; the path, unless the queue was redirected
 * @param oldest when the oldest of them was committed
 */
public record OutgoingInfo(
        String path,
        String destination,
        State state,
        long count,
        long bytes,
        Optional<Instant> oldest,
        Optional<Delay> delay,
        Optional<Loss> loss) {
    /** What the queue is doing. */
    public enum State {
        EMPTY,
        SENDING,
        WAITING,
        PAUSED
    }

    /**
     * Why the queue is waiting.
     *
     * @param address the last that was dialled, or empty
     * @param nextAttempt empty if trying again would not help, or an attempt is under way
     */
    public record Delay(String reason, Instant since, String address, Optional<Instant> nextAttempt) {}

    /**
     * Messages that the destination had confirmed and no longer knows of, as after it was restored from a backup.
     *
     * @param count at least this many
     * @param after they were committed here no sooner than this; empty if that is not known
     * @param until and no later than this
     */
    public record Loss(long count, Optional<Instant> after, Instant until) {}

    /** Whether it needs somebody's attention, or at least their patience. */
    public boolean isStuck() {
        return loss.isPresent() || (count > 0 && state != State.SENDING);
    }
}
