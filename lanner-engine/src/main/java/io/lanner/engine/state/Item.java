package io.lanner.engine.state;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Reply;
import org.jspecify.annotations.Nullable;

/**
 * A passing view of one message in a queue.
 *
 * @param lookupId orders the queue: a band for the priority, most urgent first, then a counter
 * @param record where the store keeps it; 0 if it is only in memory
 * @param deliveries how often it may have been handed out
 * @param inMemory the message itself, if it is express and not in the store
 */
public record Item(
        long lookupId,
        long record,
        int size,
        int deliveries,
        long arrivedMs,
        @Nullable Bytes inMemory) {
    public static final int BANDS = Envelope.MAX_PRIORITY + 1;

    public static long lookupId(int priority, long counter) {
        return startOfBand(Envelope.MAX_PRIORITY - priority) | counter;
    }

    public static int bandOf(long lookupId) {
        return (int) (lookupId >>> Reply.Delivery.PRIORITY_SHIFT);
    }

    static long startOfBand(int band) {
        return (long) band << Reply.Delivery.PRIORITY_SHIFT;
    }

    /** Its lookup id without the band. */
    public long counter() {
        return lookupId - startOfBand(bandOf(lookupId));
    }

    public boolean isStored() {
        return inMemory == null;
    }

    public Item withDeliveries(int deliveries) {
        return new Item(lookupId, record, size, deliveries, arrivedMs, inMemory);
    }
}
