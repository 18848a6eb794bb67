package io.lanner;

/**
 * How far a producer has come through its input, kept by the queue manager under an idempotency key.
 *
 * @param count how many items have been sent
 * @param checksum the producer's own digest of those items, so that it can tell when its input has changed
 */
public record ProducerPosition(long count, long checksum) {
    /** Where a key that was never used stands. */
    public static final ProducerPosition START = new ProducerPosition(0, 0);
}
