package io.lanner.engine;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.MessageKeys;
import io.lanner.core.wire.Selector;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.StoredQueue;
import io.lanner.store.Records;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Finds the messages that a read selects. */
final class Finder {
    private final Records records;
    private final Agenda agenda;
    private final Encoder scratch = new Encoder(256);

    Finder(Context context, Agenda agenda) {
        this.records = context.store().records();
        this.agenda = agenda;
    }

    /** False if the queue's index has to catch up first. The queue is stirred as it does. */
    boolean isReady(Waiter waiter) {
        StoredQueue stored = waiter.queue.stored;
        if (waiter.hash == MessageKeys.NONE || stored.count() == 0) {
            return true;
        }
        boolean ready = stored.index().prepareSearch();
        agenda.onChanged(waiter.queue);
        return ready;
    }

    /** For a key, it is only a candidate until {@link #confirm}. */
    @Nullable
    Item first(Waiter waiter) {
        Queue queue = waiter.queue;
        Selector selector = waiter.read.selector();
        if (selector instanceof Selector.From from) {
            return queue.nextFree(from.lookupId());
        } else if (selector instanceof Selector.At at) {
            return among(queue, List.of(at.lookupId()), 0);
        } else if (selector instanceof Selector.UpTo upTo) {
            return queue.lastFree(upTo.lookupId());
        } else if (selector instanceof Selector.Among among) {
            return among(queue, among.lookupIds(), 0);
        } else if (selector instanceof Selector.Unseen unseen) {
            return unseen(queue, unseen);
        } else if (selector instanceof Selector.Outgoing outgoing) {
            return waiting(queue, outgoing, outgoing.lookupId());
        }
        return keyed(waiter);
    }

    /** Null for a selector that picks a single message. */
    @Nullable
    Item next(Waiter waiter, Item previous) {
        Selector selector = waiter.read.selector();
        long from = previous.lookupId() + 1;
        if (selector instanceof Selector.From) {
            return waiter.queue.nextFree(from);
        } else if (selector instanceof Selector.Among among) {
            return among(waiter.queue, among.lookupIds(), from);
        } else if (selector instanceof Selector.Unseen) {
            Item next = waiter.queue.nextFree(from);
            return next != null && next.priority() == previous.priority() ? next : null;
        }
        return selector instanceof Selector.Outgoing outgoing ? waiting(waiter.queue, outgoing, from) : null;
    }

    /** Whether a message that is at hand really has the key. If not, it is passed over from now on. */
    boolean confirm(Waiter waiter, Item item) {
        if (!(waiter.read.selector() instanceof Selector.Keyed keyed)) {
            return true;
        }
        Bytes inMemory = item.inMemory();
        if (keyed.matches(Envelope.decode(inMemory != null ? inMemory : records.read(item.record(), scratch)))) {
            return true;
        }
        if (waiter.lookalikes == null) {
            waiter.lookalikes = new HashSet<>();
        }
        waiter.lookalikes.add(item.lookupId());
        return false;
    }

    private static @Nullable Item waiting(Queue queue, Selector.Outgoing which, long from) {
        return which.inDoubt() ? queue.stored.nextInDoubt(from) : queue.nextFree(from);
    }

    private static @Nullable Item among(Queue queue, List<Long> lookupIds, long from) {
        int found = Collections.binarySearch(lookupIds, from);
        for (int index = found < 0 ? -found - 1 : found; index < lookupIds.size(); index++) {
            Item item = lookupIds.get(index) < from ? null : queue.find(lookupIds.get(index));
            if (item != null && queue.isFree(item)) {
                return item;
            }
        }
        return null;
    }

    private static @Nullable Item unseen(Queue queue, Selector.Unseen cursor) {
        for (int step = 0; step < LookupIds.PRIORITIES; step++) {
            int band = (cursor.band() + step) % LookupIds.PRIORITIES;
            Item item = queue.nextFree(Math.max(cursor.passed().get(band) + 1, LookupIds.startOfBand(band)));
            if (item != null && LookupIds.bandOf(item.lookupId()) == band) {
                return item;
            }
        }
        return null;
    }

    private static @Nullable Item keyed(Waiter waiter) {
        Queue queue = waiter.queue;
        ToIntFunction<Item> hash = waiter.read.selector() instanceof Selector.Id
                ? item -> MessageKeys.idHash(item.keys())
                : item -> MessageKeys.correlationHash(item.keys());
        Set<Long> lookalikes = waiter.lookalikes == null ? Set.of() : waiter.lookalikes;
        Predicate<Item> fits = item ->
                hash.applyAsInt(item) == waiter.hash && queue.isFree(item) && !lookalikes.contains(item.lookupId());
        return Queue.earlier(
                queue.stored.count() == 0 ? null : queue.stored.index().find(waiter.hash, fits),
                queue.express.find(waiter.hash, fits));
    }
}
