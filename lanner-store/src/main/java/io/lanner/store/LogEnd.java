package io.lanner.store;

/** How the log ends, as found at start-up. */
sealed interface LogEnd {
    /** Where the last whole batch ends. */
    LogPoint point();

    /** No batch starts there. */
    record Clean(LogPoint point) implements LogEnd {}

    /** The last write was cut short. Nobody was told that it succeeded, so it can go. */
    record Torn(LogPoint point, int bytes) implements LogEnd {}

    /** The batch there was durable once, since a later one was written, starting at {@code next}. */
    record Damaged(LogPoint point, LogPoint next) implements LogEnd {}

    /** The log goes on in a segment that is not there. */
    record Missing(LogPoint point) implements LogEnd {}
}
