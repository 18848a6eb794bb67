package io.lanner.engine.state;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.MessageKeys;
import io.lanner.store.PagedMap;
import io.lanner.store.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds a queue's stored messages by key and by timer. It is derived from the queue, so the log holds nothing of it.
 *
 * <p>Most messages leave soon, and indexing them would be wasted. So they are taken in only when many have gathered, or
 * when a search or a timer needs them. An entry whose message has left stays until a search meets it, or until such
 * entries are most of the index and it is made afresh.
 */
public final class QueueIndex {
    public static final long NEVER = Long.MAX_VALUE;

    private static final int TIME_BITS = 43;
    private static final int CACHE_BYTES_PER_ITEM = 512;
    private static final int SLICES_PER_SCAN = 64;
    private static final int STALE_FACTOR = 4;

    private static final List<ToLongFunction<Item>> HASHES = List.of(
            item -> numberOf(MessageKeys.idHash(item.keys())),
            item -> numberOf(MessageKeys.correlationHash(item.keys())));
    private static final List<ToLongFunction<Item>> TIMES =
            List.of(item -> item.dueMs() == 0 ? -1 : Math.max(0, Math.min(item.dueMs(), (1L << TIME_BITS) - 1)));

    private final Items items;
    private final boolean keyed;
    private final int slice;
    private final SortedRuns byKey;
    private final SortedRuns byTime;

    /** In each band, the messages up to here have been taken in, but for the strays. */
    private final long[] watermarks = new long[Item.BANDS];

    private final PagedMap strays;

    /** Those whose timer has gone off, and that could not be dealt with then. */
    private final PagedMap parked;

    private long pending;
    private long takenIn;

    /** No pending message is due sooner. */
    private long pendingDueMs = NEVER;

    /** Unless it is {@code keyed}, it serves only the timers. */
    QueueIndex(Store store, Items items, boolean keyed) {
        this.items = items;
        this.keyed = keyed;
        this.slice = sliceOf(store);
        this.byKey = new SortedRuns(store, Integer.SIZE);
        this.byTime = new SortedRuns(store, TIME_BITS);
        this.strays = store.newMap(0);
        this.parked = store.newMap(0);
        this.pending = items.map.size();
    }

    /** How many messages are taken in, or entries merged, in one step. */
    static int sliceOf(Store store) {
        return Math.max(2, store.geometry().cacheBytes() / CACHE_BYTES_PER_ITEM);
    }

    void onAdded(Item item) {
        pending++;
        if (item.lookupId() <= watermarks[LookupIds.bandOf(item.lookupId())]) {
            strays.insert(item.lookupId());
        }
        if (item.dueMs() != 0) {
            pendingDueMs = Math.min(pendingDueMs, item.dueMs());
        }
    }

    void onRemoved(long lookupId) {
        if (lookupId > watermarks[LookupIds.bandOf(lookupId)] || remove(strays, lookupId)) {
            pending--;
        } else {
            remove(parked, lookupId);
        }
    }

    public boolean hasWork() {
        return pending >= slice || byKey.isMerging() || byTime.isMerging() || isMostlyStale();
    }

    /** Does a bounded part of what {@link #hasWork} means. */
    public void work() {
        if (isMostlyStale()) {
            restart();
        }
        if (pending >= slice) {
            takeIn();
        }
        if (byKey.isMerging()) {
            byKey.merge(slice);
        }
        if (byTime.isMerging()) {
            byTime.merge(slice);
        }
    }

    /** False while too many are pending for one step. There is {@link #work} to do then. */
    public boolean prepareSearch() {
        if (pending > slice) {
            return false;
        }
        if (pending > slice / SLICES_PER_SCAN) {
            takeIn();
        }
        return true;
    }

    /** The first that passes the test, which only messages with that hash may do. */
    public @Nullable Item find(int hash, Predicate<Item> test) {
        long first = NEVER;
        for (Item item : pendingItems()) {
            if (test.test(item)) {
                first = item.lookupId();
                break;
            }
        }
        long found = byKey.find(numberOf(hash), first, lookupId -> {
            Item item = items.find(lookupId);
            return item == null
                    ? SortedRuns.Verdict.STALE
                    : test.test(item) ? SortedRuns.Verdict.TAKE : SortedRuns.Verdict.PASS;
        });
        return found == NEVER ? null : items.find(found);
    }

    /** No timer goes off before this. */
    public long dueMs() {
        return Math.min(pendingDueMs, byTime.lowestNumber());
    }

    /**
     * Takes a step towards a {@link #dueMs} that lies ahead. Its caller has to remove or {@link #park} a message that it
     * gives; null does not mean that none is due.
     */
    public @Nullable Item takeDue(long nowMs) {
        if (pendingDueMs <= nowMs) {
            if (pending <= slice) {
                takeIn();
            }
            return null;
        }
        Item item = byTime.lowestNumber() <= nowMs ? items.find(byTime.removeLowest()) : null;
        return item != null && item.dueMs() != 0 && item.dueMs() <= nowMs ? item : null;
    }

    /** Whether {@link #takeDue} has to wait for {@link #work}. */
    public boolean isBehind(long nowMs) {
        return pendingDueMs <= nowMs && pending > slice;
    }

    public void park(long lookupId) {
        if (lookupId <= watermarks[LookupIds.bandOf(lookupId)] && !strays.find(lookupId) && !parked.find(lookupId)) {
            parked.insert(lookupId);
        }
    }

    /** Sets the timers of the parked messages in that range of lookup ids again. */
    public void unpark(long from, long through) {
        while (parked.seek(from) && parked.key() <= through) {
            long lookupId = parked.key();
            parked.remove();
            strays.insert(lookupId);
            pending++;
            pendingDueMs = 0;
        }
    }

    /** Hands over its maps to be cleared. */
    void discard(Consumer<PagedMap> garbage) {
        byKey.discard(garbage);
        byTime.discard(garbage);
        garbage.accept(strays);
        garbage.accept(parked);
    }

    void save(Encoder out) {
        for (long watermark : watermarks) {
            out.putLong(watermark);
        }
        out.putLong(pending).putLong(takenIn).putLong(pendingDueMs);
        byKey.save(out);
        byTime.save(out);
        strays.save(out);
        parked.save(out);
    }

    void restore(Decoder in) {
        Arrays.setAll(watermarks, band -> in.getLong());
        pending = in.getLong();
        takenIn = in.getLong();
        pendingDueMs = in.getLong();
        byKey.restore(in);
        byTime.restore(in);
        strays.restore(in);
        parked.restore(in);
    }

    private boolean isMostlyStale() {
        return takenIn > STALE_FACTOR * items.map.size() + slice;
    }

    private void restart() {
        pendingDueMs = parked.size() > 0 ? 0 : dueMs();
        discard(PagedMap::clear);
        Arrays.fill(watermarks, 0);
        pending = items.map.size();
        takenIn = 0;
    }

    private void takeIn() {
        List<Item> taken = pendingItems();
        for (Item item : taken) {
            if (!remove(strays, item.lookupId())) {
                watermarks[LookupIds.bandOf(item.lookupId())] = item.lookupId();
            }
        }
        if (keyed) {
            byKey.add(taken, HASHES);
        }
        byTime.add(taken, TIMES);
        takenIn += taken.size();
        pending -= taken.size();
        pendingDueMs = pending == 0 ? NEVER : pendingDueMs;
    }

    /** At most a slice of them, in queue order. */
    private List<Item> pendingItems() {
        int wanted = (int) Math.min(pending, slice);
        List<Item> found = new ArrayList<>(wanted);
        for (boolean more = strays.seekFirst(); more && found.size() < wanted; more = strays.next()) {
            found.add(Objects.requireNonNull(items.find(strays.key())));
        }
        PagedMap map = items.map;
        for (int band = 0; band < Item.BANDS && found.size() < wanted; band++) {
            boolean more = map.seek(Math.max(watermarks[band] + 1, LookupIds.startOfBand(band)));
            for (; more && found.size() < wanted && LookupIds.bandOf(map.key()) == band; more = map.next()) {
                found.add(items.current());
            }
        }
        if (strays.size() > 0) {
            found.sort(Comparator.comparingLong(Item::lookupId));
        }
        return found;
    }

    private static long numberOf(int hash) {
        return hash == MessageKeys.NONE ? -1 : Integer.toUnsignedLong(hash);
    }

    private static boolean remove(PagedMap map, long key) {
        boolean there = map.find(key);
        if (there) {
            map.remove();
        }
        return there;
    }
}
