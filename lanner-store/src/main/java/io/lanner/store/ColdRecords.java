package io.lanner.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records read back from disk, until they are delivered. Engine thread only, but for {@link #read}. */
final class ColdRecords {
    /** Reading over a gap up to this size is cheaper than another read. */
    private static final int GAP_BYTES = 16 << 10;

    private static final int RUN_BYTES = 1 << 20;

    /** What an entry costs beyond its bytes. */
    private static final int OVERHEAD_BYTES = 128;

    private final long budgetBytes;
    private final Map<Long, ByteBuffer> byId = new LinkedHashMap<>();
    private long bytes;

    ColdRecords(long budgetBytes) {
        this.budgetBytes = budgetBytes;
    }

    /** The bytes at each spot, unchecked, with neighbours fetched in one read. What a file lacks comes as zeros. */
    static List<ByteBuffer> read(Disk disk, List<Spot> spots) throws IOException {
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

    private static void readRun(DiskFile file, List<Spot> spots, List<ByteBuffer> records) throws IOException {
        Spot first = spots.get(0);
        int end = first.offset() + first.length();
        int count = 1;
        for (; count < spots.size() && end - first.offset() < RUN_BYTES; count++) {
            Spot next = spots.get(count);
            if (next.segment() != first.segment() || next.offset() < end || next.offset() - end > GAP_BYTES) {
                break;
            }
            end = next.offset() + next.length();
        }
        ByteBuffer run = ByteBuffer.allocate(end - first.offset());
        file.read(run, first.offset());
        for (Spot spot : spots.subList(0, count)) {
            records.add(ByteBuffer.allocate(spot.length()).put(0, run, spot.offset() - first.offset(), spot.length()));
        }
    }

    static boolean isWhole(Spot spot, ByteBuffer record) {
        return Entries.isWholeRecord(record, 0)
                && Entries.id(record, 0) == spot.id()
                && Entries.length(record, 0) == spot.length();
    }

    @Nullable
    ByteBuffer get(long id) {
        return byId.get(id);
    }

    /** Makes room first, so that what one fetch brings is all there when its reader is told. */
    void evict() {
        for (Iterator<ByteBuffer> oldest = byId.values().iterator(); bytes > budgetBytes; ) {
            bytes -= cost(oldest.next());
            oldest.remove();
        }
    }

    void put(long id, ByteBuffer record) {
        remove(id);
        byId.put(id, record);
        bytes += cost(record);
    }

    void remove(long id) {
        ByteBuffer record = bytes == 0 ? null : byId.remove(id);
        if (record != null) {
            bytes -= cost(record);
        }
    }

    private static int cost(ByteBuffer record) {
        return OVERHEAD_BYTES + record.capacity();
    }
}
