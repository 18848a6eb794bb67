package io.lanner.engine;

import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.MessageKeys;
import io.lanner.engine.state.Item;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One queue's messages that are only in memory, by lookup id. Within a priority they are added at the end and mostly
 * taken from the front, which arrays do in a fraction of a tree's time.
 */
final class ExpressItems {
    private record Key(int hash, long lookupId) implements Comparable<Key> {
        @Override
        public int compareTo(Key other) {
            return hash != other.hash ? Integer.compare(hash, other.hash) : Long.compare(lookupId, other.lookupId);
        }
    }

    private final @Nullable Band[] bands = new Band[Item.BANDS];

    /** By hash, then lookup id. Made at the first search, and dropped when it is empty. */
    private @Nullable TreeSet<Key> byKey;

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
        Band band = count == 0 || LookupIds.bandOf(lookupId) >= Item.BANDS ? null : bands[LookupIds.bandOf(lookupId)];
        int index = band == null ? -1 : band.indexOf(lookupId);
        return band == null || index < 0 ? null : band.items[index];
    }

    /** The first whose lookup id is at least this. */
    @Nullable
    Item ceiling(long lookupId) {
        for (int number = LookupIds.bandOf(lookupId); count > 0 && number < Item.BANDS; number++) {
            Band band = bands[number];
            Item item = band == null ? null : band.ceiling(lookupId);
            if (item != null) {
                return item;
            }
        }
        return null;
    }

    /** The last whose lookup id is at most this. */
    @Nullable
    Item floor(long lookupId) {
        for (int number = Math.min(LookupIds.bandOf(lookupId), Item.BANDS - 1); count > 0 && number >= 0; number--) {
            Band band = bands[number];
            Item item = band == null ? null : band.floor(lookupId);
            if (item != null) {
                return item;
            }
        }
        return null;
    }

    /** The first that has the hash and passes the test. */
    @Nullable
    Item find(int hash, Predicate<Item> test) {
        if (count == 0) {
            return null;
        }
        if (byKey == null) {
            TreeSet<Key> keys = new TreeSet<>();
            all().forEach(item -> forKeys(item, keys::add));
            byKey = keys;
        }
        for (Key key : byKey.subSet(new Key(hash, 0), new Key(hash, Long.MAX_VALUE))) {
            Item item = find(key.lookupId());
            if (item != null && test.test(item)) {
                return item;
            }
        }
        return null;
    }

    private static void forKeys(Item item, Consumer<Key> action) {
        action.accept(new Key(MessageKeys.idHash(item.keys()), item.lookupId()));
        if (MessageKeys.correlationHash(item.keys()) != MessageKeys.NONE) {
            action.accept(new Key(MessageKeys.correlationHash(item.keys()), item.lookupId()));
        }
    }

    /** Adds the newest of its priority, or replaces one that is there. */
    void put(Item item) {
        int number = LookupIds.bandOf(item.lookupId());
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
            if (byKey != null) {
                forKeys(item, byKey::add);
            }
        }
    }

    void remove(Item item) {
        int number = LookupIds.bandOf(item.lookupId());
        Band band = Objects.requireNonNull(bands[number]);
        band.remove(band.indexOf(item.lookupId()));
        count--;
        bytes -= item.size();
        if (byKey != null) {
            forKeys(item, byKey::remove);
            byKey = count == 0 ? null : byKey;
        }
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

        @Nullable
        Item floor(long key) {
            int found = indexOf(key);
            int index = found < 0 ? -found - 2 : found;
            while (index >= start && items[index] == null) {
                index--;
            }
            return index >= start ? items[index] : null;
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
