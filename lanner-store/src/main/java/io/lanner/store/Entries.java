package io.lanner.store;

import io.lanner.core.wire.Bytes;
import java.nio.ByteBuffer;

/**
 * The two things that a batch's payload is made of. Cold segments hold records alone.
 *
 * <pre>
 * record:  whole length (4)   checksum of the rest (4)   id (8)   body file or 0 (8)   content
 * change:  minus the whole length (4)   checksum of the rest, XOR its segment's number (4)   the engine's bytes
 * </pre>
 *
 * Each has a checksum of its own: a record is read back and copied without its batch, and salvage picks whole entries
 * out of a damaged one. The segment's number keeps a change that a recycled file still holds from passing there.
 */
final class Entries {
    static final int RECORD_HEADER_BYTES = 24;
    static final int CHANGE_HEADER_BYTES = 8;

    private static final int CHECKED_FROM = 8;

    private Entries() {}

    static void writeRecord(ByteBuffer target, int at, long id, long bodyFile, Bytes content) {
        int length = RECORD_HEADER_BYTES + content.length();
        target.putInt(at, length).putLong(at + 8, id).putLong(at + 16, bodyFile);
        target.put(at + RECORD_HEADER_BYTES, content.array(), content.offset(), content.length());
        target.putInt(at + 4, Checksums.of(target, at + CHECKED_FROM, length - CHECKED_FROM));
    }

    static void writeChange(ByteBuffer target, int segment, int at, Bytes change) {
        target.putInt(at, -(CHANGE_HEADER_BYTES + change.length()));
        target.put(at + CHANGE_HEADER_BYTES, change.array(), change.offset(), change.length());
        target.putInt(at + 4, Checksums.of(target, at + CHECKED_FROM, change.length()) ^ segment);
    }

    static boolean isRecord(ByteBuffer bytes, int at) {
        return bytes.getInt(at) > 0;
    }

    static int length(ByteBuffer bytes, int at) {
        return Math.abs(bytes.getInt(at));
    }

    static long id(ByteBuffer bytes, int at) {
        return bytes.getLong(at + 8);
    }

    static long bodyFile(ByteBuffer bytes, int at) {
        return bytes.getLong(at + 16);
    }

    static Bytes change(ByteBuffer bytes, int at) {
        byte[] change = new byte[length(bytes, at) - CHANGE_HEADER_BYTES];
        bytes.get(at + CHANGE_HEADER_BYTES, change);
        return Bytes.of(change);
    }

    /** Whether entries fill the range exactly. Their checksums are left to their batch's. */
    static boolean fill(ByteBuffer bytes, int from, int to) {
        for (int at = from; at < to; at += length(bytes, at)) {
            int room = to - at;
            if (room <= CHANGE_HEADER_BYTES || length(bytes, at) <= CHANGE_HEADER_BYTES || length(bytes, at) > room) {
                return false;
            }
            if (isRecord(bytes, at) && (length(bytes, at) < RECORD_HEADER_BYTES || !isId(id(bytes, at)))) {
                return false;
            }
        }
        return true;
    }

    /** Ids start at 1, and each has a next. */
    private static boolean isId(long id) {
        return id > 0 && id < Long.MAX_VALUE;
    }

    static boolean isWholeChange(ByteBuffer bytes, int segment, int at) {
        int room = bytes.limit() - at;
        int length = room < CHANGE_HEADER_BYTES ? 0 : -bytes.getInt(at);
        return length > CHANGE_HEADER_BYTES
                && length <= room
                && (bytes.getInt(at + 4) ^ segment) == Checksums.of(bytes, at + CHECKED_FROM, length - CHECKED_FROM);
    }

    static boolean isWholeRecord(ByteBuffer bytes, int at) {
        int room = bytes.limit() - at;
        int length = room < RECORD_HEADER_BYTES ? 0 : bytes.getInt(at);
        return length >= RECORD_HEADER_BYTES
                && length <= room
                && isId(id(bytes, at))
                && bytes.getInt(at + 4) == Checksums.of(bytes, at + CHECKED_FROM, length - CHECKED_FROM);
    }
}
