package io.lanner.engine.state;

import io.lanner.core.Acknowledgment;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Terms;
import org.jspecify.annotations.Nullable;

/**
 * A passing view of one message in a queue.
 *
 * @param lookupId orders the queue, as {@link LookupIds} says
 * @param record where the store keeps it; 0 if it is only in memory
 * @param deliveries how often it may have been handed out
 * @param arrivedMs for one that is {@link #SCHEDULED}, when it will
 * @param keys as in {@link io.lanner.core.wire.MessageKeys}
 * @param expiresMs 0 if it never does
 * @param note its number in {@link Notes}
 * @param inMemory the message itself, if it is express and not in the store
 */
public record Item(
        long lookupId,
        long record,
        int size,
        int deliveries,
        long arrivedMs,
        int flags,
        long keys,
        long expiresMs,
        int moves,
        int note,
        @Nullable Bytes inMemory) {
    /** The band of an outgoing queue that leaves after all the others, and ignores priority. */
    public static final int LAST_BAND = LookupIds.PRIORITIES;

    public static final int BANDS = LAST_BAND + 1;

    /** It was sent in a transaction. This and the rest are flags. */
    public static final int TRANSACTIONAL = 1;

    /** It is not its transaction's last in this queue. */
    public static final int CONTINUED = 2;

    /** It is its transaction's first in this queue. */
    public static final int FIRST = 4;

    public static final int SCHEDULED = 8;

    /** It is on its way back to a system queue of its sender's. */
    public static final int RETURNING = 16;

    /** This, the next two and four bits above them are its sender's wishes, which a copy does not have. */
    public static final int JOURNAL = 32;

    public static final int NEVER_DEAD_LETTER = 64;
    public static final int ALWAYS_DEAD_LETTER = 128;

    /** It was transmitted before its outgoing queue was redirected, so no failure of it is certain. */
    public static final int DOUBTFUL = 1 << 12;

    /** This and the next are its {@link io.lanner.core.wire.Protection}. */
    public static final int SIGNED = 1 << 13;

    public static final int ENCRYPTED = 1 << 14;

    public static final int TRACED = 1 << 15;

    private static final int ACKNOWLEDGE_SHIFT = 8;
    private static final int MARKS = TRANSACTIONAL | CONTINUED | FIRST;
    private static final int WATCHED = JOURNAL | ALWAYS_DEAD_LETTER | (0xF << ACKNOWLEDGE_SHIFT);

    /** The flags for what a sender has asked. */
    public static int wishes(Terms terms) {
        return (terms.journal() ? JOURNAL : 0)
                | (terms.deadLetters() == Terms.DeadLetters.NEVER ? NEVER_DEAD_LETTER : 0)
                | (terms.deadLetters() == Terms.DeadLetters.ALWAYS ? ALWAYS_DEAD_LETTER : 0)
                | (terms.protection().signs() ? SIGNED : 0)
                | (terms.protection().encrypts() ? ENCRYPTED : 0)
                | (terms.traced() ? TRACED : 0)
                | (terms.acknowledge() << ACKNOWLEDGE_SHIFT);
    }

    /** Its lookup id without the band. */
    public long counter() {
        return LookupIds.counterOf(lookupId);
    }

    public int priority() {
        return LookupIds.priorityOf(lookupId);
    }

    public boolean has(int flag) {
        return (flags & flag) != 0;
    }

    public boolean wants(Acknowledgment outcome) {
        return outcome.isAskedFor(flags >>> ACKNOWLEDGE_SHIFT);
    }

    /** Whether something may have to be done when it leaves its queue. */
    public boolean isWatched() {
        return has(WATCHED);
    }

    public boolean isStored() {
        return inMemory == null;
    }

    /** When its timer next goes off, or 0. */
    public long dueMs() {
        return has(SCHEDULED) ? arrivedMs : expiresMs;
    }

    public Item withFlags(int flags) {
        return new Item(lookupId, record, size, deliveries, arrivedMs, flags, keys, expiresMs, moves, note, inMemory);
    }

    public Item withoutAcknowledgments() {
        return withFlags(flags & ~(0xF << ACKNOWLEDGE_SHIFT));
    }

    public Item withDeliveries(int deliveries) {
        return new Item(lookupId, record, size, deliveries, arrivedMs, flags, keys, expiresMs, moves, note, inMemory);
    }

    public Item storedAs(long record) {
        return new Item(lookupId, record, size, deliveries, arrivedMs, flags, keys, expiresMs, moves, note, null);
    }

    /** As in MSMQ, it keeps its lookup id and its deliveries are counted afresh. */
    public Item moved(int note) {
        return new Item(
                lookupId,
                record,
                size,
                0,
                arrivedMs,
                flags,
                keys,
                expiresMs,
                Math.min(moves, Integer.MAX_VALUE - 1) + 1,
                note,
                inMemory);
    }

    /** With its delay over. */
    public Item released(long lookupId, long nowMs) {
        return new Item(lookupId, record, size, 0, nowMs, flags & ~SCHEDULED, keys, expiresMs, moves, note, null);
    }

    /** For a journal or a dead-letter queue. It shares the record, and has neither timers nor wishes. */
    public Item copy(long lookupId, long nowMs, int note) {
        return new Item(lookupId, record, size, 0, nowMs, flags & MARKS, keys, 0, moves, note, null);
    }

    void encode(Encoder out) {
        boolean rare = deliveries != 0 || expiresMs != 0 || moves != 0 || note != 0;
        out.putLong(lookupId)
                .putLong(record)
                .putInt(size)
                .putLong(arrivedMs)
                .putShort(flags)
                .putLong(keys)
                .putBoolean(rare);
        if (rare) {
            out.putInt(deliveries).putLong(expiresMs).putInt(moves).putInt(note);
        }
    }

    static Item decode(Decoder in) {
        long lookupId = in.getLong();
        long record = in.getLong();
        int size = in.getInt();
        long arrivedMs = in.getLong();
        int flags = in.getShort();
        long keys = in.getLong();
        return in.getBoolean()
                ? new Item(
                        lookupId,
                        record,
                        size,
                        in.getInt(),
                        arrivedMs,
                        flags,
                        keys,
                        in.getLong(),
                        in.getInt(),
                        in.getInt(),
                        null)
                : new Item(lookupId, record, size, 0, arrivedMs, flags, keys, 0, 0, 0, null);
    }
}
