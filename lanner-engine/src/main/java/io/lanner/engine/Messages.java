package io.lanner.engine;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.LookupIds;
import io.lanner.engine.access.Usage;
import io.lanner.engine.state.Change;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.Journal;
import io.lanner.engine.state.Notes;
import io.lanner.engine.state.State;
import io.lanner.store.Store;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The steps in a message's life: added, locked, returned, moved, removed. Each is taken here for stored and express
 * messages alike, after the caller has checked that it is allowed.
 */
final class Messages {
    private static final long RESERVED_LOOKUP_IDS = 1L << 28;

    /** What an express message costs in memory beyond its bytes. */
    private static final int EXPRESS_OVERHEAD_BYTES = 160;

    private final State state;
    private final Store store;
    private final Journal journal;
    private final Agenda agenda;
    private final long expressBudgetBytes;

    /** Those with waiters and perhaps something new for them. */
    private final Set<Queue> stirred = new LinkedHashSet<>();

    /** Drawn at each start. */
    final int run;

    private long lookupCounter;
    private long expressBytes;
    private long expressCount;
    private int locks;
    private long arrived;
    private long received;

    Messages(Context context, Agenda agenda) {
        this.agenda = agenda;
        this.state = context.state();
        this.store = context.store();
        this.journal = context.journal();
        this.expressBudgetBytes = 3L * context.settings().geometry().cacheBytes();
        this.run = context.random().nextInt();
        this.lookupCounter = state.lookupIdLimit();
        reserveLookupIds();
    }

    /** What all queues hold. */
    long bytes() {
        return state.bytes() + expressBytes;
    }

    /** How many have reached an ordinary queue since the start. A delayed one counts when its delay ends. */
    long arrived() {
        return arrived;
    }

    /** How many receives have been committed since the start. */
    long received() {
        return received;
    }

    void countReceive(Queue queue) {
        received++;
        queue.received++;
    }

    /** Past its budget an express message goes to the store like any other, and only skips the wait for the sync. */
    boolean hasRoomInMemory(int size) {
        return expressBytes + size + (expressCount + 1) * EXPRESS_OVERHEAD_BYTES <= expressBudgetBytes;
    }

    /** Adds a stored message whose lookup id is new. */
    void add(Queue queue, Item item) {
        journal.apply(new Change.Enqueued(queue.number, item));
        arrived += queue.role == Queue.Role.ORDINARY && !item.has(Item.SCHEDULED) ? 1 : 0;
        onArrived(queue, item);
    }

    void addExpress(Queue queue, Heading heading, Bytes message, int marks, long nowMs) {
        Item item = new Item(
                nextLookupId(queue, heading.priority()),
                0,
                message.length(),
                0,
                nowMs,
                marks,
                heading.keys(),
                0,
                0,
                Notes.NONE,
                message.copy());
        queue.express.put(item);
        expressBytes += message.length();
        expressCount++;
        arrived++;
        queue.entered++;
        stirFor(queue, item);
    }

    /** The message itself, or for one that is only in memory, a twin with a record that has yet to be added. */
    Item stored(Item item) {
        Bytes inMemory = item.inMemory();
        return inMemory == null ? item : item.storedAs(store.put(inMemory, null));
    }

    /** How many more the connection may lock. */
    int lockRoom(Connection connection) {
        int shared = Math.min(Caps.LOCKS_PER_CONNECTION - connection.locks, Caps.LOCKS - locks);
        return Math.max(
                Math.min(shared, connection.usage().room(Usage.Of.LOCKS)), Caps.ASSURED_LOCKS - connection.locks);
    }

    /** Locks the first free messages. */
    void lockFront(Queue queue, List<Item> items, Connection owner) {
        Queue.Lock lock = new Queue.Lock(owner, false);
        for (Item item : items) {
            queue.lockNext(item.lookupId(), lock);
        }
        countLocks(queue, owner, items.size());
    }

    /** Locks one out of turn. A horizon would cover all before it too, so its delivery is counted at once. */
    void lockExactly(Queue queue, Item item, Connection owner) {
        queue.lock(item.lookupId(), new Queue.Lock(owner, true));
        countLocks(queue, owner, 1);
        countDelivery(queue, item);
    }

    /** Gives a message that is free, or that the one who asks holds, to a new owner. */
    void handOver(Queue queue, Item item, Connection owner) {
        Queue.Lock lock = queue.locks.get(item.lookupId());
        unlock(queue, item.lookupId());
        queue.lock(item.lookupId(), new Queue.Lock(owner, lock != null && lock.counted()));
        countLocks(queue, owner, 1);
    }

    /** The message, if it is there and no other connection holds it. A client that reconnected has lost its locks. */
    @Nullable
    Item claimable(Queue queue, long lookupId, Connection connection) {
        Queue.Lock lock = queue.locks.get(lookupId);
        return lock == null || lock.owner().equals(connection) ? queue.find(lookupId) : null;
    }

    /** Puts a message back in its place, if this connection holds it. */
    void giveBack(Queue queue, long lookupId, Connection connection, boolean seen) {
        Queue.Lock lock = queue.locks.get(lookupId);
        Item item = lock != null && lock.owner().equals(connection) ? queue.find(lookupId) : null;
        if (lock == null || item == null) {
            return;
        }
        unlock(queue, lookupId);
        if (seen && !lock.counted()) {
            countDelivery(queue, item);
        }
        if (item.dueMs() != 0) {
            agenda.unpark(queue, lookupId, lookupId);
        }
        queue.onFree(lookupId);
        stirFor(queue, item);
    }

    /** What it holds of the queues that pass the test. */
    void giveBackAll(Connection connection, Predicate<Queue> which) {
        for (Queue queue : connection.lockedQueues.stream().filter(which).toList()) {
            for (long lookupId : List.copyOf(queue.locks.keySet())) {
                giveBack(queue, lookupId, connection, true);
            }
        }
    }

    void remove(Queue queue, Item item) {
        unlock(queue, item.lookupId());
        if (item.isStored()) {
            journal.apply(new Change.Removed(queue.number, item.lookupId()));
            agenda.onChanged(queue);
        } else {
            removeExpress(queue, item);
        }
    }

    /** An express message is stored on the way, since it is being set aside for somebody to look at. */
    void move(Queue queue, Item item, Queue target, int note) {
        unlock(queue, item.lookupId());
        if (item.isStored()) {
            journal.apply(new Change.Moved(queue.number, item.lookupId(), target.number, note));
        } else {
            removeExpress(queue, item);
            journal.apply(new Change.Enqueued(target.number, stored(item).moved(note)));
        }
        target.readers.horizonBatch = Horizons.LATEST; // It may land within a horizon that is already durable.
        target.onFree(item.lookupId());
        onArrived(target, item);
    }

    /** Takes all that are not locked, as {@link Change.QueuePurged} says, and returns how many. */
    long purge(Queue queue, int heir) {
        long before = queue.count();
        for (Item item : queue.express.all()) {
            if (!queue.locks.containsKey(item.lookupId())) {
                removeExpress(queue, item);
            }
        }
        List<Long> kept = new ArrayList<>(queue.locks.keySet());
        kept.removeIf(lookupId -> queue.stored.find(lookupId) == null);
        journal.apply(new Change.QueuePurged(queue.number, kept, heir));
        agenda.setAlarm(queue, queue.stored.dueMs());
        agenda.onChanged(queue);
        queue.onPurged();
        return before - queue.count();
    }

    /** Drops what is only in memory, before the queue is deleted. */
    void abandon(Queue queue) {
        for (long lookupId : List.copyOf(queue.locks.keySet())) {
            unlock(queue, lookupId);
        }
        for (Item item : queue.express.all()) {
            removeExpress(queue, item);
        }
    }

    void stir(Queue queue) {
        if (!queue.readers.isEmpty() || queue.readers.caughtUp) {
            stirred.add(queue);
        }
    }

    boolean hasStirred() {
        return !stirred.isEmpty();
    }

    /** Forgets, and returns, the queues whose waiters are worth a look. */
    List<Queue> takeStirred() {
        List<Queue> queues = List.copyOf(stirred);
        stirred.clear();
        return queues;
    }

    private void onArrived(Queue queue, Item item) {
        queue.entered++;
        if (item.dueMs() != 0) {
            agenda.setAlarm(queue, item.dueMs());
        }
        agenda.onChanged(queue);
        stirFor(queue, item);
    }

    private void stirFor(Queue queue, Item free) {
        queue.readers.onFree(free.keys());
        stir(queue);
    }

    private void countDelivery(Queue queue, Item item) {
        if (item.isStored()) {
            journal.apply(new Change.DeliveryCounted(queue.number, item.lookupId()));
        } else if (item.deliveries() < Integer.MAX_VALUE - 1) {
            queue.express.put(item.withDeliveries(item.deliveries() + 1));
        }
    }

    private void unlock(Queue queue, long lookupId) {
        Queue.Lock lock = queue.locks.remove(lookupId);
        if (lock == null) {
            queue.onGone(lookupId);
        } else {
            countLocks(queue, lock.owner(), -1);
        }
    }

    private void countLocks(Queue queue, Connection owner, int change) {
        locks += change;
        owner.locks += change;
        owner.usage().add(Usage.Of.LOCKS, change);
        if (change > 0) {
            owner.lockedQueues.add(queue);
        } else if (queue.locks.isEmpty()) {
            owner.lockedQueues.remove(queue);
        }
    }

    private void removeExpress(Queue queue, Item item) {
        queue.express.remove(item);
        expressBytes -= item.size();
        expressCount--;
    }

    /** The counter of the newest lookup id. */
    long lastCounter() {
        return lookupCounter;
    }

    long nextCounter() {
        if (++lookupCounter > state.lookupIdLimit() - RESERVED_LOOKUP_IDS / 2) {
            reserveLookupIds();
        }
        return lookupCounter;
    }

    long nextLookupId(Queue queue, int priority) {
        // As in MSMQ, a transactional queue keeps commit order and ignores priority.
        return LookupIds.of(queue.definition().transactional() ? 0 : priority, nextCounter());
    }

    private void reserveLookupIds() {
        journal.apply(new Change.LookupIdsReserved(lookupCounter + RESERVED_LOOKUP_IDS));
    }
}
