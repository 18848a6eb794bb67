package io.lanner.core.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;

/**
 * What had befallen a message in the queue that it was exported from. The fields are those of {@link Delivery}.
 *
 * @param priority its place in the queue, which need not be what its sender said
 * @param expiresMs when its time to be received ends, or 0
 */
public record History(
        int priority,
        long arrivedMs,
        int earlierDeliveries,
        boolean inTransaction,
        boolean first,
        boolean last,
        int moves,
        long expiresMs,
        Provenance provenance) {
    /** The most deliveries and moves. */
    public static final int COUNTS = 1 << 30;

    /** What the longest user's name and a slash leave of a sender's. */
    private static final int MACHINE_BYTES = Sender.NAME_BYTES - 3 * Sender.NAME_CHARS - 1;

    /** Of the destination, and of the reason. */
    public static final int TEXT_CHARS = 4096;

    /** The end of the year 9999. */
    public static final long LATEST_MS = 253_402_300_799_999L;

    public boolean isInRange() {
        return priority >= 0
                && priority <= Envelope.MAX_PRIORITY
                && arrivedMs > 0
                && arrivedMs <= LATEST_MS
                && expiresMs >= 0
                && expiresMs <= LATEST_MS
                && earlierDeliveries >= 0
                && earlierDeliveries <= COUNTS
                && moves >= 0
                && moves <= COUNTS
                && (provenance.local() || isMachine(provenance.source()))
                && provenance.destination().length() <= TEXT_CHARS
                && provenance.reason().length() <= TEXT_CHARS;
    }

    /** Whether that can be a message's source, and so be put in front of its sender's name. */
    public static boolean isMachine(String name) {
        try {
            return !Machine.parse(name).isDot() && Address.fold(name).getBytes(UTF_8).length <= MACHINE_BYTES;
        } catch (IllegalArgumentException malformed) {
            return false;
        }
    }

    void encode(Encoder out) {
        out.putByte(priority)
                .putLong(arrivedMs)
                .putInt(earlierDeliveries)
                .putBoolean(inTransaction)
                .putBoolean(first)
                .putBoolean(last);
        provenance.encode(out.putInt(moves).putLong(expiresMs));
    }

    static History decode(Decoder in) {
        return new History(
                in.getByte(),
                in.getLong(),
                in.getInt(),
                in.getBoolean(),
                in.getBoolean(),
                in.getBoolean(),
                in.getInt(),
                in.getLong(),
                Provenance.decode(in));
    }
}
