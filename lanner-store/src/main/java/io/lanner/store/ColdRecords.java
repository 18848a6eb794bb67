package io.lanner.store;

import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records read back from disk, until they are delivered.  Engine thread only. */
final class ColdRecords {

    /** What an entry costs beyond its bytes. */
    private static final int OVERHEAD_BYTES = 128;

    private final long budgetBytes;
    private final Map<Long, ByteBuffer> byId = new LinkedHashMap<>();
    private long bytes;

    ColdRecords(long budgetBytes) {
        this.budgetBytes = budgetBytes;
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
