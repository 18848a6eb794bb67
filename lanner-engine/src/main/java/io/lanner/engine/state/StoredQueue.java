package io.lanner.engine.state;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.LookupIds;
import io.lanner.store.PagedMap;
import io.lanner.store.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A queue's recoverable messages, in order. Only {@link State} changes it, but for its index.
 *
 * <p>Logging each delivery would cost a sync. Instead each priority has a horizon that is logged a little ahead of the
 * deliveries. After a crash, whatever is left up to a horizon counts as delivered once more.
 */
public final class StoredQueue {
    private static final int MOST_DELIVERIES = 1 << 30;

    private final Store store;
    private final long[] horizons = new long[Item.BANDS];
    private final boolean keyed;
    private QueueDefinition definition;
    private Items items;
    private long bytes;
    private long watched;

    /** A short queue with no timers has none. */
    private @Nullable QueueIndex index;

    StoredQueue(QueueDefinition definition, Store store) {
        this.store = store;
        this.definition = definition;
        this.keyed = !definition.isOutgoing() && !definition.isInternal();
        this.items = new Items(store);
    }

    public QueueDefinition definition() {
        return definition;
    }

    public long count() {
        return items.map.size();
    }

    public long bytes() {
        return bytes;
    }

    /** Whether {@link Item#isWatched} holds for any. */
    public boolean hasWatched() {
        return watched > 0;
    }

    public @Nullable Item find(long lookupId) {
        return items.find(lookupId);
    }

    /** The first whose lookup id is at least this. */
    public @Nullable Item ceiling(long lookupId) {
        return items.ceiling(lookupId);
    }

    /** The last whose lookup id is at most this. */
    public @Nullable Item floor(long lookupId) {
        return items.floor(lookupId);
    }

    /** The first of a band whose lookup id is above this; with 0, its head. */
    public @Nullable Item nextInBand(int band, long after) {
        boolean found = items.map.seek(Math.max(after + 1, LookupIds.startOfBand(band)));
        return found && LookupIds.bandOf(items.map.key()) == band ? items.current() : null;
    }

    public boolean isWithinHorizon(long lookupId) {
        return lookupId <= horizons[LookupIds.bandOf(lookupId)];
    }

    /** Whether a message of an outgoing queue may have left. */
    public boolean isInDoubt(Item item) {
        return item.deliveries() > 0 || isWithinHorizon(item.lookupId());
    }

    /** Those in doubt are at the front of their bands. */
    public @Nullable Item nextInDoubt(long from) {
        Item item = ceiling(from);
        while (item != null && !isInDoubt(item)) {
            item = ceiling(LookupIds.startOfNextBand(item.lookupId()));
        }
        return item;
    }

    /** It is good only until the queue next changes. */
    public QueueIndex index() {
        if (index == null) {
            index = new QueueIndex(store, items, keyed);
        }
        return index;
    }

    public boolean hasIndexWork() {
        return index == null ? keyed && count() >= QueueIndex.sliceOf(store) : index.hasWork();
    }

    /** No timer goes off before this. */
    public long dueMs() {
        return index == null ? QueueIndex.NEVER : index.dueMs();
    }

    /** As {@link QueueIndex#unpark}. */
    public void unpark(long from, long through) {
        if (index != null) {
            index.unpark(from, through);
        }
    }

    void redefine(QueueDefinition definition) {
        this.definition = definition;
    }

    void add(Item item) {
        if (index != null || item.dueMs() != 0) {
            index().onAdded(item);
        }
        items.add(item);
        bytes += item.size();
        watched += item.isWatched() ? 1 : 0;
    }

    Item remove(long lookupId) {
        Item item = items.remove(lookupId);
        bytes -= item.size();
        watched -= item.isWatched() ? 1 : 0;
        if (index != null) {
            index.onRemoved(lookupId);
            if (count() == 0) {
                dropIndex(PagedMap::clear);
            }
        }
        return item;
    }

    void countDelivery(long lookupId) {
        countDelivery(existing(lookupId));
    }

    void endTransaction(long lookupId) {
        Item item = existing(lookupId);
        items.replace(item.withFlags(item.flags() & ~Item.CONTINUED));
    }

    void markDoubtful() {
        for (Item item = nextInDoubt(0); item != null; item = nextInDoubt(item.lookupId() + 1)) {
            items.replace(item.withFlags(item.flags() | Item.DOUBTFUL));
        }
    }

    void extendHorizon(long lookupId) {
        horizons[LookupIds.bandOf(lookupId)] = lookupId;
    }

    void clearHorizons() {
        Arrays.fill(horizons, 0);
    }

    void countDeliveriesWithinHorizons() {
        for (int band = 0; band < Item.BANDS; band++) {
            Item item = horizons[band] == 0 ? null : nextInBand(band, 0);
            for (; item != null && item.lookupId() <= horizons[band]; item = nextInBand(band, item.lookupId())) {
                countDelivery(item);
            }
        }
        clearHorizons();
    }

    /** Gives all but the kept ones to an empty queue, in a time that does not depend on how many those are. */
    void handOver(List<Long> kept, StoredQueue heir, Consumer<PagedMap> garbage) {
        List<Item> survivors = new ArrayList<>();
        for (long lookupId : kept) {
            survivors.add(remove(lookupId));
        }
        dropIndex(garbage);
        heir.items = items;
        heir.bytes = bytes;
        heir.watched = watched;
        System.arraycopy(horizons, 0, heir.horizons, 0, horizons.length);
        items = new Items(store);
        bytes = 0;
        watched = 0;
        survivors.forEach(this::add);
    }

    /** For one that is empty, and will not be used again. */
    void dropPages() {
        items.map.clear();
    }

    void save(Encoder out) {
        definition.encode(out);
        out.putLong(bytes).putLong(watched);
        for (long horizon : horizons) {
            out.putLong(horizon);
        }
        items.map.save(out);
        out.putBoolean(index != null);
        if (index != null) {
            index.save(out);
        }
    }

    static StoredQueue restore(Decoder in, Store store) {
        StoredQueue queue = new StoredQueue(QueueDefinition.decode(in), store);
        queue.bytes = in.getLong();
        queue.watched = in.getLong();
        Arrays.setAll(queue.horizons, band -> in.getLong());
        queue.items.map.restore(in);
        if (in.getBoolean()) {
            queue.index().restore(in);
        }
        return queue;
    }

    private void dropIndex(Consumer<PagedMap> garbage) {
        if (index != null) {
            index.discard(garbage);
            index = null;
        }
    }

    private Item existing(long lookupId) {
        return Objects.requireNonNull(find(lookupId), "a change names only messages that are there");
    }

    private void countDelivery(Item item) {
        items.replace(item.withDeliveries(Math.min(item.deliveries() + 1, MOST_DELIVERIES)));
    }
}
