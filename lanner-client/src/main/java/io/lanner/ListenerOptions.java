package io.lanner;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.time.Duration;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How a {@link Listener} works.
 *
 * @param concurrency how many handlers run at once; order is kept only with 1
 * @param maxAttempts how many deliveries a message gets before it moves to the {@code ;poison} subqueue
 * @param firstBackOff the wait after a first failure, which doubles with each further one
 * @param longestBackOff where the doubling ends
 * @param halts whether the listener stops at such a message instead, and leaves it first in its queue
 * @param filter which messages it takes; null for all
 * @param lastResort gets a message once, when its attempts are used up; null for none
 */
public record ListenerOptions(
        int concurrency,
        int maxAttempts,
        Duration firstBackOff,
        Duration longestBackOff,
        boolean halts,
        @Nullable Predicate<Message> filter,
        @Nullable MessageHandler lastResort) {
    private static final int MAX_CONCURRENCY = 1024;

    public ListenerOptions {
        require(concurrency >= 1 && concurrency <= MAX_CONCURRENCY, "concurrency is from 1 to " + MAX_CONCURRENCY);
        require(maxAttempts >= 1, "maxAttempts is at least 1");
        require(
                !firstBackOff.isNegative() && firstBackOff.compareTo(longestBackOff) <= 0,
                "the first back-off is from zero to the longest");
    }

    /** One message at a time, six attempts, and waits that grow from half a second to 30 seconds. */
    public static ListenerOptions defaults() {
        return new ListenerOptions(1, 6, Duration.ofMillis(500), Duration.ofSeconds(30), false, null, null);
    }

    public ListenerOptions withConcurrency(int concurrency) {
        return new ListenerOptions(concurrency, maxAttempts, firstBackOff, longestBackOff, halts, filter, lastResort);
    }

    public ListenerOptions withMaxAttempts(int maxAttempts) {
        return new ListenerOptions(concurrency, maxAttempts, firstBackOff, longestBackOff, halts, filter, lastResort);
    }

    public ListenerOptions withBackOff(Duration first, Duration longest) {
        return new ListenerOptions(concurrency, maxAttempts, first, longest, halts, filter, lastResort);
    }

    /** For work whose order matters more than its going on. {@link Listener#await} says why it stopped. */
    public ListenerOptions withHalt(boolean halts) {
        return new ListenerOptions(concurrency, maxAttempts, firstBackOff, longestBackOff, halts, filter, lastResort);
    }

    /** Other messages stay in the queue, untouched. The test sees a message before it is locked, perhaps more than once. */
    public ListenerOptions withFilter(Predicate<Message> filter) {
        return new ListenerOptions(concurrency, maxAttempts, firstBackOff, longestBackOff, halts, filter, lastResort);
    }

    /** If that handler returns, the message counts as handled. If it throws, the message is set aside. */
    public ListenerOptions withLastResort(MessageHandler lastResort) {
        return new ListenerOptions(concurrency, maxAttempts, firstBackOff, longestBackOff, halts, filter, lastResort);
    }

    /** A crash of the queue manager can count a delivery that never was, and no message should be given up untried. */
    int maxUnwitnessedAttempts() {
        return Math.max(2, maxAttempts);
    }

    Duration backOff(int failures) {
        Duration wait = firstBackOff;
        for (int i = 1; i < Math.min(failures, Integer.SIZE) && wait.compareTo(longestBackOff) < 0; i++) {
            wait = wait.multipliedBy(2);
        }
        return wait.compareTo(longestBackOff) < 0 ? wait : longestBackOff;
    }

    private static void require(boolean condition, String rule) {
        if (!condition) {
            throw new MessageQueueException(ErrorCode.INVALID_PARAMETER, rule);
        }
    }
}
