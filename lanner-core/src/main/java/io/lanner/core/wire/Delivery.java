package io.lanner.core.wire;

import org.jspecify.annotations.Nullable;

/**
 * One message of a {@link Reply.Messages}.
 *
 * @param earlierDeliveries how often it may have been handed out before, since it was last moved
 * @param first whether it is its transaction's first in this queue
 * @param remainingMs what is left of its time to be received, or 0 if it has no limit
 * @param expiresMs when that ends, by the clock of its queue's machine; or 0
 * @param message an encoded {@link Envelope}
 */
public record Delivery(
        long lookupId,
        long arrivedMs,
        int earlierDeliveries,
        boolean first,
        boolean last,
        int moves,
        long remainingMs,
        long expiresMs,
        Provenance provenance,
        Bytes message) {
    private static final int FIRST = 1;
    private static final int LAST = 2;
    private static final int MOVED_OR_TIMED = 4;
    private static final int NEW_PROVENANCE = 8;

    /** A transactional queue treats every message as of priority 0, whatever its sender said. */
    public int priority() {
        return LookupIds.priorityOf(lookupId);
    }

    public Delivery withEarlierDeliveries(int count) {
        return new Delivery(
                lookupId, arrivedMs, count, first, last, moves, remainingMs, expiresMs, provenance, message);
    }

    public Delivery with(Provenance other) {
        return new Delivery(
                lookupId, arrivedMs, earlierDeliveries, first, last, moves, remainingMs, expiresMs, other, message);
    }

    public Delivery withMessage(Bytes other) {
        return new Delivery(
                lookupId, arrivedMs, earlierDeliveries, first, last, moves, remainingMs, expiresMs, provenance, other);
    }

    /** Writes all but the message, and the provenance only where it differs from that of the one before. */
    public void encodeHead(Encoder out, @Nullable Provenance previous) {
        boolean rare = moves != 0 || remainingMs != 0;
        boolean fresh = !provenance.equals(previous);
        out.putLong(lookupId).putLong(arrivedMs).putInt(earlierDeliveries);
        out.putByte(
                (first ? FIRST : 0) | (last ? LAST : 0) | (rare ? MOVED_OR_TIMED : 0) | (fresh ? NEW_PROVENANCE : 0));
        if (rare) {
            out.putInt(moves).putLong(remainingMs).putLong(expiresMs);
        }
        if (fresh) {
            provenance.encode(out);
        }
    }

    static Delivery decode(Decoder in, @Nullable Provenance previous) {
        long lookupId = in.getLong();
        long arrivedMs = in.getLong();
        int earlier = in.getInt();
        int flags = in.getByte();
        boolean rare = (flags & MOVED_OR_TIMED) != 0;
        return new Delivery(
                lookupId,
                arrivedMs,
                earlier,
                (flags & FIRST) != 0,
                (flags & LAST) != 0,
                rare ? in.getInt() : 0,
                rare ? in.getLong() : 0,
                rare ? in.getLong() : 0,
                (flags & NEW_PROVENANCE) != 0 || previous == null ? Provenance.decode(in) : previous,
                in.getBytes().copy());
    }
}
