package io.lanner.engine.state;

import io.lanner.store.PagedMap;
import java.util.function.BiConsumer;

/** Keys a paged map by 128 random bits. The lower half is the entry's value 0, and the others are the caller's. */
record WideKeys(PagedMap map) {
    private static final int LOW = 0;

    /** Leaves the cursor on the entry, if it is there. */
    boolean find(long high, long low) {
        return map.find(slot(high, low));
    }

    PagedMap findOrInsert(long high, long low) {
        long slot = slot(high, low);
        return map.find(slot) ? map : map.insert(slot).setValue(LOW, low);
    }

    /** Gives each key's halves, with the cursor on its entry. */
    void forEach(BiConsumer<Long, Long> action) {
        for (boolean more = map.seek(Long.MIN_VALUE); more; more = map.next()) {
            action.accept(map.key(), map.value(LOW));
        }
    }

    /** Where the key is or would go: past any others that share its upper half. */
    private long slot(long high, long low) {
        long slot = high;
        while (map.find(slot) && map.value(LOW) != low) {
            slot++;
        }
        return slot;
    }
}
