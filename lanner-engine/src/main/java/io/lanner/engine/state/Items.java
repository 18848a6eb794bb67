package io.lanner.engine.state;

import static io.lanner.store.Checks.check;

import io.lanner.store.PagedMap;
import io.lanner.store.Store;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Stored messages by lookup id, packed into a paged map. */
final class Items {
    private static final int VALUES = 6;
    private static final int RECORD = 0;
    private static final int SIZE_AND_DELIVERIES = 1;
    private static final int ARRIVED_MS_AND_FLAGS = 2;
    private static final int KEYS = 3;
    private static final int EXPIRES_MS = 4;
    private static final int MOVES_AND_NOTE = 5;

    final PagedMap map;

    Items(Store store) {
        map = store.newMap(VALUES);
    }

    @Nullable
    Item find(long lookupId) {
        return map.find(lookupId) ? current() : null;
    }

    @Nullable
    Item ceiling(long lookupId) {
        return map.seek(lookupId) ? current() : null;
    }

    @Nullable
    Item floor(long lookupId) {
        return map.seekBack(lookupId) ? current() : null;
    }

    void add(Item item) {
        map.insert(item.lookupId());
        write(item);
    }

    void replace(Item item) {
        check(map.find(item.lookupId()), "only a message that is there is changed");
        write(item);
    }

    Item remove(long lookupId) {
        Item item = Objects.requireNonNull(find(lookupId), "only a message that is there is removed");
        map.remove();
        return item;
    }

    private void write(Item item) {
        long[] longs = map.edit();
        int at = map.valuesOffset();
        longs[at + RECORD] = item.record();
        longs[at + SIZE_AND_DELIVERIES] = ((long) item.size() << Integer.SIZE) | item.deliveries();
        longs[at + ARRIVED_MS_AND_FLAGS] = (item.arrivedMs() << Short.SIZE) | item.flags();
        longs[at + KEYS] = item.keys();
        longs[at + EXPIRES_MS] = item.expiresMs();
        longs[at + MOVES_AND_NOTE] = ((long) item.moves() << Integer.SIZE) | item.note();
    }

    /** The one at the map's cursor. */
    Item current() {
        long[] longs = map.view();
        int at = map.valuesOffset();
        long size = longs[at + SIZE_AND_DELIVERIES];
        long arrival = longs[at + ARRIVED_MS_AND_FLAGS];
        long moves = longs[at + MOVES_AND_NOTE];
        return new Item(
                map.key(),
                longs[at + RECORD],
                (int) (size >>> Integer.SIZE),
                (int) size,
                arrival >> Short.SIZE,
                (int) arrival & 0xFFFF,
                longs[at + KEYS],
                longs[at + EXPIRES_MS],
                (int) (moves >>> Integer.SIZE),
                (int) moves,
                null);
    }
}
