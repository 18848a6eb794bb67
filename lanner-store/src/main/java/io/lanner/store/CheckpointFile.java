package io.lanner.store;

import io.lanner.core.wire.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * The state at one point of the log, but for the contents of pages.
 *
 * <pre>
 * checksum of the rest (4)   salt (8)   segment (4)   offset (4)   previous batch's checksum (4)   state
 * </pre>
 *
 * The file holds all that twice over, since without it no queue could be found.
 */
record CheckpointFile(long salt, LogPoint point, Bytes state) {
    private static final int HEADER_BYTES = 24;

    /** Far past any segment's end, and safe to add to. */
    private static final int MOST_OFFSET = 1 << 30;

    ByteBuffer encode() {
        int length = HEADER_BYTES + state.length();
        ByteBuffer bytes = ByteBuffer.allocate(2 * length).putInt(0).putLong(salt);
        bytes.putInt(point.segment()).putInt(point.offset()).putInt(point.previous());
        bytes.put(state.array(), state.offset(), state.length());
        bytes.putInt(0, Checksums.of(bytes, Integer.BYTES, length - Integer.BYTES));
        return bytes.put(bytes.array(), 0, length).flip();
    }

    static DamageException missing(Disk disk) {
        return new DamageException(disk, FileNames.CHECKPOINT, "the list of queues and indexes is missing");
    }

    static CheckpointFile read(Disk disk) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(disk.size(FileNames.CHECKPOINT)));
        try (DiskFile file = disk.open(FileNames.CHECKPOINT, Disk.Access.READ)) {
            file.read(bytes, 0);
        }
        int length = bytes.limit() / 2;
        for (int at = 0; at <= length && length >= HEADER_BYTES; at += length) {
            if (bytes.getInt(at) == Checksums.of(bytes, at + Integer.BYTES, length - Integer.BYTES)) {
                LogPoint point = new LogPoint(bytes.getInt(at + 12), bytes.getInt(at + 16), bytes.getInt(at + 20));
                if (point.segment() > 0 && point.offset() >= 0 && point.offset() <= MOST_OFFSET) {
                    Bytes state = new Bytes(bytes.array(), at + HEADER_BYTES, length - HEADER_BYTES);
                    return new CheckpointFile(bytes.getLong(at + 4), point, state);
                }
            }
        }
        throw new DamageException(disk, FileNames.CHECKPOINT, "both copies of the list of queues and indexes");
    }
}
