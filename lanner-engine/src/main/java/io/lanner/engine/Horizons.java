package io.lanner.engine;

import io.lanner.engine.state.Change;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.Journal;
import io.lanner.engine.state.StoredQueue;
import io.lanner.store.Time;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides how far ahead of the deliveries each queue's horizon is logged (see {@link StoredQueue}). Further saves
 * waits for a sync; nearer marks fewer messages as possible repeats after a crash.
 */
final class Horizons {
    /** Stands for a batch whose number is not known yet. */
    static final long LATEST = -1;

    private static final long IDLE_NS = 500_000_000;
    private static final int MOST_AHEAD_OF_SINGLE_READS = 64;

    private final Journal journal;
    private final Time time;
    private final Set<Queue> extended = new LinkedHashSet<>();

    Horizons(Context context) {
        this.journal = context.journal();
        this.time = context.time();
    }

    /**
     * Covers messages that are about to be handed out, in queue order, and some of those from {@code next} on.
     *
     * @return the batch that must be durable before they leave, which also covers their sends
     */
    long cover(Queue queue, List<Item> items, @Nullable Item next) {
        Readers readers = queue.readers;
        boolean anyStored = false;
        boolean anyRepeat = false;
        for (Item item : items) {
            anyStored |= item.isStored();
            anyRepeat |= item.deliveries() > 0;
        }
        if (!anyStored) {
            return Outboxes.NOW;
        }
        if (extend(queue, items) || readers.horizonBatch == LATEST) {
            readers.horizonBatch = journal.commit();
        }
        long needed = readers.horizonBatch;
        readers.lastDeliveryNs = time.elapsedNs();
        // A repeat may be what crashed the process. The messages behind it should not share the blame each time.
        readers.streak = anyRepeat ? 0 : readers.streak + items.size();
        // A large batch takes about all that is covered, so the next would find its start covered and wait for its end.
        boolean large = items.size() >= MOST_AHEAD_OF_SINGLE_READS;
        readers.ahead = anyRepeat
                ? 0
                : 1 + (int) Math.min(readers.streak / 8, Math.max(items.size(), MOST_AHEAD_OF_SINGLE_READS));
        readers.caughtUp = next == null && readers.ahead > 1;
        if (next != null && (large || !queue.stored.isWithinHorizon(next.lookupId()))) {
            coverAhead(queue, next);
        }
        return needed;
    }

    /** Covers what has come while the readers were away, in the batch that stores it. Left to their return, it would wait for a second sync. */
    void coverArrivals(Queue queue) {
        Item next = queue.nextFree(0);
        if (next != null) {
            Readers readers = queue.readers;
            // Going on into a later batch would make those of the earlier one wait for it.
            boolean later = queue.stored.isWithinHorizon(next.lookupId()) && journal.commit() != readers.horizonBatch;
            readers.caughtUp = !later && coverAhead(queue, next) < readers.ahead;
        }
    }

    /** Returns how many free messages that comes to. */
    private int coverAhead(Queue queue, Item next) {
        if (queue.readers.ahead == 0) {
            return 0;
        }
        List<Item> items = queue.freeFrom(next, queue.readers.ahead, Long.MAX_VALUE);
        if (extend(queue, items)) {
            queue.readers.horizonBatch = journal.commit();
        }
        return items.size();
    }

    /** Takes back the horizons of queues that have nothing handed out and, unless {@code all}, have lain idle. */
    void clearSettled(boolean all) {
        long idleSinceNs = all ? Long.MAX_VALUE : time.elapsedNs() - IDLE_NS;
        for (Queue queue : List.copyOf(extended)) {
            if (queue.locks.isEmpty() && queue.readers.lastDeliveryNs <= idleSinceNs) {
                extended.remove(queue);
                queue.readers.streak = 0;
                queue.readers.caughtUp = false;
                if (!queue.deleted) {
                    journal.apply(new Change.HorizonsCleared(queue.number));
                }
            }
        }
    }

    /** From the back, so that each priority gets one change. */
    private boolean extend(Queue queue, List<Item> items) {
        boolean changed = false;
        for (int i = items.size() - 1; i >= 0; i--) {
            Item item = items.get(i);
            if (item.isStored() && !queue.stored.isWithinHorizon(item.lookupId())) {
                journal.apply(new Change.HorizonExtended(queue.number, item.lookupId()));
                extended.add(queue);
                changed = true;
            }
        }
        return changed;
    }
}
