package io.lanner.store;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Starts each batch of the log, on a block boundary.
 *
 * <pre>
 *  0  magic (4)          checksum of the rest of the header, salted (4)
 *  8  segment (4)        offset (4)
 * 16  payload length (4) payload checksum (4)
 * 24  predecessor's checksum (4)   1 if it is the last of its segment (4)
 * 32  epoch of the run (8)
 * </pre>
 *
 * A batch is written only when the one before is durable, so its own place is also the position known durable. That
 * place tells it from what a recycled segment held before, and the store's secret salt from a message that imitates it.
 */
record BatchHeader(int segment, int offset, int length, int payloadChecksum, int previous, boolean last, long epoch) {
    static final int BYTES = 40;

    private static final int MAGIC = 0x4C4E4C47; // "LNLG"
    private static final int CHECKED_FROM = 8;

    /** Returns the header's checksum, which its successor repeats. */
    int write(ByteBuffer target, int at, long salt) {
        target.putInt(at, MAGIC).putInt(at + 8, segment).putInt(at + 12, offset);
        target.putInt(at + 16, length).putInt(at + 20, payloadChecksum);
        target.putInt(at + 24, previous).putInt(at + 28, last ? 1 : 0).putLong(at + 32, epoch);
        int checksum = Checksums.salted(salt, target, at + CHECKED_FROM, BYTES - CHECKED_FROM);
        target.putInt(at + 4, checksum);
        return checksum;
    }

    /** The header at an offset of a segment's bytes, if one was written for that very place. */
    static @Nullable BatchHeader read(ByteBuffer bytes, int segment, int at, long salt) {
        if (at + BYTES > bytes.limit()
                || bytes.getInt(at) != MAGIC
                || bytes.getInt(at + 8) != segment
                || bytes.getInt(at + 12) != at
                || checksumAt(bytes, at) != Checksums.salted(salt, bytes, at + CHECKED_FROM, BYTES - CHECKED_FROM)) {
            return null;
        }
        return new BatchHeader(
                segment,
                at,
                bytes.getInt(at + 16),
                bytes.getInt(at + 20),
                bytes.getInt(at + 24),
                bytes.getInt(at + 28) != 0,
                bytes.getLong(at + 32));
    }

    static int checksumAt(ByteBuffer bytes, int at) {
        return bytes.getInt(at + 4);
    }

    int payloadStart() {
        return offset + BYTES;
    }

    int payloadEnd() {
        return payloadStart() + length;
    }

    boolean hasWholePayload(ByteBuffer bytes) {
        return length >= 0
                && length <= bytes.limit() - payloadStart()
                && Checksums.of(bytes, payloadStart(), length) == payloadChecksum;
    }
}
