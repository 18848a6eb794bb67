package io.lanner.core.directory;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** What a search for public queues asks. All that is stated has to hold, and a label has to match exactly. */
public record QueueCriteria(
        Optional<String> label, Optional<UUID> category, Optional<String> machine, Period created, Period modified) {
    /** From just past one time up to and including another, as in MSMQ. Both are in milliseconds since 1970. */
    public record Period(long afterMs, long untilMs) {
        public static final Period ALWAYS = new Period(Long.MIN_VALUE, Long.MAX_VALUE);

        public boolean contains(long ms) {
            return ms > afterMs && ms <= untilMs;
        }
    }

    /** Fits every public queue. */
    public static QueueCriteria any() {
        return new QueueCriteria(Optional.empty(), Optional.empty(), Optional.empty(), Period.ALWAYS, Period.ALWAYS);
    }

    public QueueCriteria withLabel(String label) {
        Limits.checkLength(label, Limits.QUEUE_LABEL_CHARS, "the queue's label", ErrorCode.LABEL_TOO_LONG);
        return new QueueCriteria(Optional.of(label), category, machine, created, modified);
    }

    public QueueCriteria withCategory(UUID category) {
        return new QueueCriteria(label, Optional.of(category), machine, created, modified);
    }

    public QueueCriteria withMachine(String machine) {
        return new QueueCriteria(label, category, Optional.of(machine), created, modified);
    }

    public QueueCriteria createdAfter(Instant time) {
        return new QueueCriteria(label, category, machine, new Period(msOf(time), created.untilMs()), modified);
    }

    public QueueCriteria createdBefore(Instant time) {
        return new QueueCriteria(label, category, machine, new Period(created.afterMs(), msOf(time)), modified);
    }

    public QueueCriteria modifiedAfter(Instant time) {
        return new QueueCriteria(label, category, machine, created, new Period(msOf(time), modified.untilMs()));
    }

    public QueueCriteria modifiedBefore(Instant time) {
        return new QueueCriteria(label, category, machine, created, new Period(modified.afterMs(), msOf(time)));
    }

    /** Unlike {@link Instant#toEpochMilli}, it takes {@link Instant#MIN} and {@link Instant#MAX}. */
    private static long msOf(Instant time) {
        return TimeUnit.MILLISECONDS.convert(Duration.ofSeconds(time.getEpochSecond(), time.getNano()));
    }
}
