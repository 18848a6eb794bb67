package io.lanner.store;

import java.util.Optional;

/** How the log ends, as found at start-up. */
sealed interface LogEnd {
    /** Where the last whole batch ends. */
    LogPoint point();

    /** What has been lost, unless the log simply ends there. */
    default Optional<DamageException> damage(Disk disk) {
        String file = FileNames.segment(point().segment());
        if (this instanceof Missing) {
            return Optional.of(new DamageException(disk, file, "it is missing, with the sends and receives in it"));
        }
        String what = "the sends and receives acknowledged in the batch at byte " + point().offset();
        return this instanceof Damaged ? Optional.of(new DamageException(disk, file, what)) : Optional.empty();
    }

    /** No batch starts there. */
    record Clean(LogPoint point) implements LogEnd {}

    /** The last write was cut short. Nobody was told that it succeeded, so it can go. */
    record Torn(LogPoint point, int bytes) implements LogEnd {}

    /** The batch there was durable once, since it is whole or a later one was written. The log goes on at {@code next}. */
    record Damaged(LogPoint point, LogPoint next) implements LogEnd {}

    /** The log goes on in a segment that is not there. */
    record Missing(LogPoint point) implements LogEnd {}
}
