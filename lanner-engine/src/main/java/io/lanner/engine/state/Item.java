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
        int flags,
        @Nullable Bytes inMemory) {
    /** The band of an outgoing queue that leaves after all the others, and ignores priority. */
    public static final int LAST_BAND = Envelope.MAX_PRIORITY + 1;

    public static final int BANDS = LAST_BAND + 1;

    /** A flag: it was sent in a transaction. */
    public static final int TRANSACTIONAL = 1;

    /** A flag: the next message of its band belongs to the same transaction. */
    public static final int CONTINUED = 2;

    public static long lookupId(int priority, long counter) {
        return startOfBand(bandOfPriority(priority)) | counter;
    }

    public static int bandOfPriority(int priority) {
        return Envelope.MAX_PRIORITY - priority;
    }

    public static int bandOf(long lookupId) {
        return (int) (lookupId >>> Reply.Delivery.PRIORITY_SHIFT);
    }

    public static long startOfBand(int band) {
        return (long) band << Reply.Delivery.PRIORITY_SHIFT;
    }

    /** Its lookup id without the band. */
    public long counter() {
        return lookupId - startOfBand(bandOf(lookupId));
    }

    public boolean has(int flag) {
        return (flags & flag) != 0;
    }

    public boolean isStored() {
        return inMemory == null;
    }

    public Item withFlags(int flags) {
        return new Item(lookupId, record, size, deliveries, arrivedMs, flags, inMemory);
    }

    public Item withDeliveries(int deliveries) {
        return new Item(lookupId, record, size, deliveries, arrivedMs, flags, inMemory);
    }
}
