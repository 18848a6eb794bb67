package io.lanner.engine.state;

import static io.lanner.store.Checks.check;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.store.PagedMap;
import io.lanner.store.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A queue's recoverable messages, in order. Only {@link State} changes it.
 *
 * <p>Logging each delivery would cost a sync. Instead each priority has a horizon that is logged a little ahead of
 * the deliveries. After a crash, whatever is left up to a horizon counts as delivered once more.
 */
public final class StoredQueue {
    static final int VALUES = 3;
    static final int RECORD = 0;

    private static final int SIZE_AND_DELIVERIES = 1;
    private static final int ARRIVED_MS_AND_FLAGS = 2;
    private static final int MOST_DELIVERIES = 1 << 30;

    private final long[] horizons = new long[Item.BANDS];
    private QueueDefinition definition;
    private PagedMap items;
    private long bytes;

    StoredQueue(QueueDefinition definition, Store store) {
        this.definition = definition;
        this.items = store.newMap(VALUES);
    }

    public QueueDefinition definition() {
        return definition;
    }

    public long count() {
        return items.size();
    }

    public long bytes() {
        return bytes;
    }

    public @Nullable Item find(long lookupId) {
        return items.find(lookupId) ? current() : null;
    }

    /** The first whose lookup id is at least this. */
    public @Nullable Item ceiling(long lookupId) {
        return items.seek(lookupId) ? current() : null;
    }

    /** The first of a band whose lookup id is above this; with 0, its head. */
    public @Nullable Item nextInBand(int band, long after) {
        boolean found = items.seek(Math.max(after + 1, Item.startOfBand(band)));
        return found && Item.bandOf(items.key()) == band ? current() : null;
    }

    public boolean isWithinHorizon(long lookupId) {
        return lookupId <= horizons[Item.bandOf(lookupId)];
    }

    void redefine(QueueDefinition definition) {
        this.definition = definition;
    }

    void add(Item item) {
        items.insert(item.lookupId()).setValue(RECORD, item.record());
        items.setValue(ARRIVED_MS_AND_FLAGS, (item.arrivedMs() << Byte.SIZE) | item.flags());
        items.setValue(SIZE_AND_DELIVERIES, ((long) item.size() << Integer.SIZE) | item.deliveries());
        bytes += item.size();
    }

    Item remove(long lookupId) {
        Item item = Objects.requireNonNull(find(lookupId), "only a message that is there is removed");
        items.remove();
        bytes -= item.size();
        return item;
    }

    void countDelivery(long lookupId) {
        check(items.find(lookupId), "only a message that is there is counted");
        countCurrent();
    }

    void extendHorizon(long lookupId) {
        horizons[Item.bandOf(lookupId)] = lookupId;
    }

    void clearHorizons() {
        Arrays.fill(horizons, 0);
    }

    void countDeliveriesWithinHorizons() {
        for (int band = 0; band < Item.BANDS; band++) {
            boolean more = horizons[band] != 0 && items.seek(Item.startOfBand(band));
            for (; more && items.key() <= horizons[band]; more = items.next()) {
                countCurrent();
            }
        }
        clearHorizons();
    }

    /** Empties it but for the kept ones, in a time that does not depend on the rest, and returns the rest. */
    PagedMap detachAllBut(List<Long> kept, Store store) {
        List<Item> survivors = new ArrayList<>();
        for (long lookupId : kept) {
            survivors.add(remove(lookupId));
        }
        PagedMap rest = items;
        items = store.newMap(VALUES);
        bytes = 0;
        survivors.forEach(this::add);
        return rest;
    }

    void save(Encoder out) {
        definition.encode(out);
        out.putLong(bytes);
        for (long horizon : horizons) {
            out.putLong(horizon);
        }
        items.save(out);
    }

    static StoredQueue restore(Decoder in, Store store) {
        StoredQueue queue = new StoredQueue(QueueDefinition.decode(in), store);
        queue.bytes = in.getLong();
        for (int band = 0; band < Item.BANDS; band++) {
            queue.horizons[band] = in.getLong();
        }
        queue.items.restore(in);
        return queue;
    }

    private void countCurrent() {
        long packed = items.value(SIZE_AND_DELIVERIES);
        if ((int) packed < MOST_DELIVERIES) {
            items.setValue(SIZE_AND_DELIVERIES, packed + 1);
        }
    }

    private Item current() {
        long packed = items.value(SIZE_AND_DELIVERIES);
        int size = (int) (packed >>> Integer.SIZE);
        long arrival = items.value(ARRIVED_MS_AND_FLAGS);
        return new Item(
                items.key(), items.value(RECORD), size, (int) packed, arrival >> Byte.SIZE, (int) arrival & 0xFF, null);
    }
}
