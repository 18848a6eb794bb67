package io.lanner.engine;

import io.lanner.engine.state.Item;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One queue's messages that are only in memory, by lookup id. Within a priority they are added at the end and mostly
 * taken from the front, which arrays do in a fraction of a tree's time.
 */
final class ExpressItems {
    private final @Nullable Band[] bands = new Band[Item.BANDS];
    private int count;
    private long bytes;

    int count() {
        return count;
    }

    long bytes() {
        return bytes;
    }

    @Nullable
    Item find(long lookupId) {
        Band band = count == 0 || Item.bandOf(lookupId) >= Item.BANDS ? null : bands[Item.bandOf(lookupId)];
        int index = band == null ? -1 : band.indexOf(lookupId);
        return band == null || index < 0 ? null : band.items[index];
    }

    /** The first whose lookup id is at least this. */
    @Nullable
    Item ceiling(long lookupId) {
        for (int number = Item.bandOf(lookupId); count > 0 && number < Item.BANDS; number++) {
            Band band = bands[number];
            Item item = band == null ? null : band.ceiling(lookupId);
            if (item != null) {
                return item;
            }
        }
        return null;
    }

    /** Adds the newest of its priority, or replaces one that is there. */
    void put(Item item) {
        int number = Item.bandOf(item.lookupId());
        Band band = bands[number];
        if (band == null) {
            band = new Band();
            bands[number] = band;
        }
        if (band.end > band.start && item.lookupId() <= band.keys[band.end - 1]) {
            band.items[band.indexOf(item.lookupId())] = item;
        } else {
            band.append(item);
            count++;
            bytes += item.size();
        }
    }

    void remove(Item item) {
        int number = Item.bandOf(item.lookupId());
        Band band = Objects.requireNonNull(bands[number]);
        band.remove(band.indexOf(item.lookupId()));
        count--;
        bytes -= item.size();
    }

    /** A copy. */
    List<Item> all() {
        List<Item> all = new ArrayList<>(count);
        for (Item item = ceiling(0); item != null; item = ceiling(item.lookupId() + 1)) {
            all.add(item);
        }
        return all;
    }

    /** A removed item leaves a hole, until holes are most of the arrays. */
    private static final class Band {
        private static final int SMALLEST = 8;

        long[] keys = new long[SMALLEST];

        @Nullable
        Item[] items = new Item[SMALLEST];

        int start;
        int end;
        private int live;
        private int lastFound;

        /** As {@link Arrays#binarySearch}. */
        int indexOf(long key) {
            for (int near = Math.max(lastFound, start); near < end && near <= lastFound + 1; near++) {
                if (keys[near] >= key && (near == start || keys[near - 1] < key)) {
                    lastFound = near;
                    return keys[near] == key ? near : -near - 1;
                }
            }
            int index = Arrays.binarySearch(keys, start, end, key);
            lastFound = index < 0 ? -index - 1 : index;
            return index;
        }

        @Nullable
        Item ceiling(long key) {
            int found = indexOf(key);
            int index = found < 0 ? -found - 1 : found;
            while (index < end && items[index] == null) {
                index++;
            }
            return index < end ? items[index] : null;
        }

        void append(Item item) {
            if (end == keys.length) {
                pack();
            }
            keys[end] = item.lookupId();
            items[end++] = item;
            live++;
        }

        void remove(int index) {
            items[index] = null;
            live--;
            while (start < end && items[start] == null) {
                start++;
            }
            if (keys.length > SMALLEST && live < keys.length / 16) {
                pack();
            }
        }

        private void pack() {
            long[] packedKeys = new long[Math.max(SMALLEST, 2 * live)];
            @Nullable Item[] packedItems = new Item[packedKeys.length];
            int packed = 0;
            for (int index = start; index < end; index++) {
                if (items[index] != null) {
                    packedKeys[packed] = keys[index];
                    packedItems[packed++] = items[index];
                }
            }
            keys = packedKeys;
            items = packedItems;
            start = 0;
            end = packed;
            lastFound = 0;
        }
    }
}
