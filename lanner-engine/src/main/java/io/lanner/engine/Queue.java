package io.lanner.engine;

import io.lanner.core.QueueInfo;
import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import io.lanner.core.address.SystemKind;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.QueueDefinition;
import io.lanner.engine.state.StoredQueue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A queue as receivers see it: its stored and express messages in one order, less those that are locked.
 *
 * <p>Each priority has a frontier. Every message before it is locked or in {@link #returned}, so the next free one is
 * found without walking over thousands of locked ones.
 */
final class Queue {
    /** What a queue is for. Its path tells. */
    enum Role {
        ORDINARY,
        DEAD_LETTERS,
        OUTGOING;

        private static final Set<String> DEAD_LETTER_PATHS = Set.of(deadLetterPath(true), deadLetterPath(false));

        static Role of(QueueDefinition queue) {
            return queue.isOutgoing() ? OUTGOING : isDeadLetterPath(queue.path()) ? DEAD_LETTERS : ORDINARY;
        }

        static boolean isDeadLetterPath(String path) {
            return DEAD_LETTER_PATHS.contains(path);
        }

        static String deadLetterPath(boolean transactional) {
            SystemKind kind = transactional ? SystemKind.TRANSACTIONAL_DEAD_LETTER : SystemKind.DEAD_LETTER;
            return new Address.SystemQueue(Machine.DOT, kind).toString();
        }
    }

    /** Who holds a message, and whether that delivery has already been counted. */
    record Lock(Connection owner, boolean counted) {}

    final StoredQueue stored;
    final int number;
    final Role role;
    final Set<Queue> subqueues = new LinkedHashSet<>();
    final Readers readers = new Readers();
    final ExpressItems express = new ExpressItems();
    final Map<Long, Lock> locks = new LinkedHashMap<>();
    boolean deleted;

    private final @Nullable Queue parent;

    private final TreeSet<Long> returned = new TreeSet<>();
    private final long[] frontiers = new long[Item.BANDS];

    Queue(StoredQueue stored, @Nullable Queue parent) {
        this.stored = stored;
        this.number = stored.definition().number();
        this.parent = parent;
        this.role = Role.of(definition());
    }

    QueueDefinition definition() {
        return stored.definition();
    }

    String path() {
        return definition().path();
    }

    boolean isSubqueue() {
        return parent != null;
    }

    /** The queue whose quota and kind it has: its parent, or itself. */
    Queue root() {
        return parent == null ? this : parent;
    }

    /** Without its subqueues. */
    long count() {
        return stored.count() + express.count();
    }

    /** With its subqueues. */
    long bytes() {
        long bytes = stored.bytes() + express.bytes();
        for (Queue subqueue : subqueues) {
            bytes += subqueue.bytes();
        }
        return bytes;
    }

    QueueInfo info() {
        long count = count();
        long locked = locks.size();
        for (Queue subqueue : subqueues) {
            count += subqueue.count();
            locked += subqueue.locks.size();
        }
        QueueDefinition own = definition();
        return new QueueInfo(
                own.path(),
                own.id(),
                own.transactional(),
                own.label(),
                root().definition().quota(),
                count,
                bytes(),
                locked,
                Instant.ofEpochMilli(own.createdMs()),
                Instant.ofEpochMilli(own.modifiedMs()));
    }

    /** Locked or not. */
    @Nullable
    Item find(long lookupId) {
        Item item = express.find(lookupId);
        return item != null ? item : stored.find(lookupId);
    }

    /** The first unlocked message whose lookup id is at least this. */
    @Nullable
    Item nextFree(long from) {
        Item fresh = ceiling(from);
        while (fresh != null && !isFresh(fresh.lookupId())) {
            long frontier = frontiers[Item.bandOf(fresh.lookupId())];
            fresh = ceiling(Math.max(frontier, fresh.lookupId() + 1));
        }
        Long again = returned.isEmpty() ? null : returned.ceiling(from);
        return again != null && (fresh == null || again < fresh.lookupId()) ? find(again) : fresh;
    }

    /** Whether a message of an outgoing queue may have left. */
    boolean isInDoubt(Item item) {
        return item.deliveries() > 0 || stored.isWithinHorizon(item.lookupId());
    }

    /** Those in doubt are at the front of their bands. */
    @Nullable
    Item nextInDoubt(long from) {
        Item item = stored.ceiling(from);
        while (item != null && !isInDoubt(item)) {
            item = stored.ceiling(Item.startOfBand(Item.bandOf(item.lookupId()) + 1));
        }
        return item;
    }

    /** The first stored message of each band that has one. */
    List<Item> heads() {
        List<Item> heads = new ArrayList<>();
        for (Item head = stored.ceiling(0);
                head != null;
                head = stored.ceiling(Item.startOfBand(Item.bandOf(head.lookupId()) + 1))) {
            heads.add(head);
        }
        return heads;
    }

    /** A free message and those free behind it, within the limits; the first counts whatever its size. */
    List<Item> freeFrom(Item first, int maxCount, long maxBytes) {
        return freeFrom(first, maxCount, maxBytes, item -> true);
    }

    /** The same, ending before the first later one that fails the test. */
    List<Item> freeFrom(Item first, int maxCount, long maxBytes, Predicate<Item> test) {
        List<Item> items = new ArrayList<>();
        long bytes = first.size();
        for (Item item = first; item != null; ) {
            items.add(item);
            item = items.size() < maxCount ? nextFree(item.lookupId() + 1) : null;
            bytes += item == null ? 0 : item.size();
            if (item != null && (bytes > maxBytes || !test.test(item))) {
                break;
            }
        }
        return items;
    }

    /** Locks what {@link #nextFree} gave, when every free message before it has been locked. */
    void lockNext(long lookupId, Lock lock) {
        int band = Item.bandOf(lookupId);
        frontiers[band] = Math.max(frontiers[band], lookupId + 1);
        lock(lookupId, lock);
    }

    void lock(long lookupId, Lock lock) {
        onGone(lookupId);
        locks.put(lookupId, lock);
    }

    /** Takes note of a message that is free and may lie among earlier ones. */
    void onFree(long lookupId) {
        if (lookupId < frontiers[Item.bandOf(lookupId)]) {
            returned.add(lookupId);
        }
    }

    /** Takes note of a message that is no longer free. */
    void onGone(long lookupId) {
        if (!returned.isEmpty()) {
            returned.remove(lookupId);
        }
    }

    void onPurged() {
        returned.clear();
    }

    private boolean isFresh(long lookupId) {
        return lookupId >= frontiers[Item.bandOf(lookupId)] && (locks.isEmpty() || !locks.containsKey(lookupId));
    }

    private @Nullable Item ceiling(long from) {
        Item onDisk = stored.ceiling(from);
        Item inMemory = express.ceiling(from);
        return inMemory != null && (onDisk == null || inMemory.lookupId() < onDisk.lookupId()) ? inMemory : onDisk;
    }
}
