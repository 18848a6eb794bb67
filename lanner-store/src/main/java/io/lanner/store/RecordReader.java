package io.lanner.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads records back from their segments, neighbours in one read. For one thread at a time. */
final class RecordReader {
    /** Reading over a gap up to this size is cheaper than another read. */
    private static final int GAP_BYTES = 16 << 10;

    private final Disk disk;
    private final Geometry geometry;
    private final int runBytes;
    private @Nullable ByteBuffer blocks;

    RecordReader(Disk disk, Geometry geometry) {
        this.disk = disk;
        this.geometry = geometry;
        this.runBytes = geometry.segmentBytes() / 8;
    }

    /** The bytes at each spot, unchecked. What a file lacks comes as zeros. */
    List<ByteBuffer> read(List<Spot> spots) throws IOException {
        List<ByteBuffer> records = new ArrayList<>(spots.size());
        while (records.size() < spots.size()) {
            int segment = spots.get(records.size()).segment();
            try (DiskFile file = disk.open(FileNames.segment(segment), Disk.Access.READ)) {
                while (records.size() < spots.size()
                        && spots.get(records.size()).segment() == segment) {
                    readRun(file, spots.subList(records.size(), spots.size()), records);
                }
            }
        }
        return records;
    }

    private void readRun(DiskFile file, List<Spot> spots, List<ByteBuffer> records) throws IOException {
        Spot first = spots.get(0);
        int end = first.offset() + first.length();
        int count = 1;
        for (; count < spots.size() && end - first.offset() < runBytes; count++) {
            Spot next = spots.get(count);
            if (next.segment() != first.segment() || next.offset() < end || next.offset() - end > GAP_BYTES) {
                break;
            }
            end = next.offset() + next.length();
        }
        int start = first.offset() - first.offset() % geometry.blockBytes();
        ByteBuffer run = readPastCache(file, first.segment(), start, geometry.roundToBlock(end) - start);
        if (run == null) {
            run = ByteBuffer.allocate(end - start);
            file.read(run, start);
        }
        for (Spot spot : spots.subList(0, count)) {
            records.add(ByteBuffer.allocate(spot.length()).put(0, run, spot.offset() - start, spot.length()));
        }
    }

    /** The log is written past the system's cache, and filling that with a backlog costs more than reading it. */
    private @Nullable ByteBuffer readPastCache(DiskFile file, int segment, int start, int length) throws IOException {
        int mostBytes = geometry.roundToBlock(3 * runBytes);
        if (segment < 0 || length < runBytes / 8 || length > mostBytes || start + (long) length > file.size()) {
            return null;
        }
        ByteBuffer buffer = blocks == null ? geometry.allocateBlocks(mostBytes) : blocks;
        blocks = buffer;
        try (DiskFile direct = disk.open(FileNames.segment(segment), Disk.Access.READ_BLOCKS)) {
            direct.read(buffer.clear().limit(length), start);
        }
        return buffer;
    }
}
