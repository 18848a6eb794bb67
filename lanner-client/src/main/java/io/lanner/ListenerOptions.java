package io.lanner;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.time.Duration;

/**
 * How a {@link Listener} works.
 *
 * @param concurrency how many messages are handled at once; order is kept only with 1
 * @param maxAttempts how many deliveries a message gets before it moves to the {@code ;poison} subqueue
 * @param firstBackOff the wait after a first failure, which doubles with each further one
 * @param longestBackOff where the doubling ends
 */
public record ListenerOptions(int concurrency, int maxAttempts, Duration firstBackOff, Duration longestBackOff) {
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
        return new ListenerOptions(1, 6, Duration.ofMillis(500), Duration.ofSeconds(30));
    }

    public ListenerOptions withConcurrency(int concurrency) {
        return new ListenerOptions(concurrency, maxAttempts, firstBackOff, longestBackOff);
    }

    public ListenerOptions withMaxAttempts(int maxAttempts) {
        return new ListenerOptions(concurrency, maxAttempts, firstBackOff, longestBackOff);
    }

    public ListenerOptions withBackOff(Duration first, Duration longest) {
        return new ListenerOptions(concurrency, maxAttempts, first, longest);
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
