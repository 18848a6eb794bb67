package io.lanner.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Follows the chain of batches from a point to its end, and tells a torn tail from damage. Changes nothing. */
final class LogReader {
    /** Sees each entry of each whole batch. */
    interface Visitor {
        void onEntry(int segment, ByteBuffer bytes, int offset) throws IOException;
    }

    private final Disk disk;
    private final Geometry geometry;
    private final long salt;
    private final NavigableSet<Integer> segments = new TreeSet<>();
    private final ByteBuffer bytes;
    private int loaded;

    LogReader(Disk disk, Geometry geometry, long salt) throws IOException {
        this.disk = disk;
        this.geometry = geometry;
        this.salt = salt;
        this.bytes = geometry.allocateBlocks(geometry.segmentBytes());
        for (String name : disk.list()) {
            segments.add((int) FileNames.numberOf(FileNames.LOG, name));
        }
    }

    LogEnd read(LogPoint from, Visitor visitor) throws IOException {
        LogPoint point = from;
        while (segments.contains(point.segment())) {
            BatchHeader header = BatchHeader.read(load(point.segment()), point.segment(), point.offset(), salt);
            if (header == null || header.previous() != point.previous() || !header.hasWholePayload(bytes)) {
                return endAt(point, header);
            }
            int checksum = BatchHeader.checksumAt(bytes, point.offset());
            LogPoint next = header.last()
                    ? new LogPoint(point.segment() + 1, 0, checksum)
                    : new LogPoint(point.segment(), geometry.roundToBlock(header.payloadEnd()), checksum);
            if (next.offset() >= geometry.segmentBytes()
                    || !Entries.fill(bytes, header.payloadStart(), header.payloadEnd())) {
                return new LogEnd.Damaged(point, next); // No tear leaves the checksum right.
            }
            for (int at = header.payloadStart(); at < header.payloadEnd(); at += Entries.length(bytes, at)) {
                visitor.onEntry(point.segment(), bytes, at);
            }
            point = next;
        }
        return new LogEnd.Missing(point);
    }

    /** A segment's bytes, in the one buffer that this reader has. */
    ByteBuffer load(int segment) throws IOException {
        if (loaded != segment) {
            try (DiskFile file = disk.open(FileNames.segment(segment), Disk.Access.READ)) {
                file.read(bytes.clear(), 0);
            }
            bytes.flip();
            loaded = segment;
        }
        return bytes;
    }

    private LogEnd endAt(LogPoint point, @Nullable BatchHeader header) throws IOException {
        int room = bytes.limit() - point.offset();
        int tornBytes =
                header == null ? 0 : (int) Math.min(BatchHeader.BYTES + Integer.toUnsignedLong(header.length()), room);
        LogPoint next = firstBatchAfter(point);
        if (next != null) {
            return new LogEnd.Damaged(point, next);
        }
        return tornBytes > 0 ? new LogEnd.Torn(point, tornBytes) : new LogEnd.Clean(point);
    }

    @Nullable
    LogPoint firstBatchAfter(LogPoint point) throws IOException {
        for (int segment : segments.tailSet(point.segment(), true)) {
            load(segment);
            int first = segment == point.segment() ? point.offset() + geometry.blockBytes() : 0;
            for (int at = first; at < bytes.limit(); at += geometry.blockBytes()) {
                BatchHeader header = BatchHeader.read(bytes, segment, at, salt);
                if (header != null) {
                    return new LogPoint(segment, at, header.previous());
                }
            }
        }
        return null;
    }
}
