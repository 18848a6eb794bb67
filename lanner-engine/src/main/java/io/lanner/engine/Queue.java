package io.lanner.engine;

import io.lanner.core.QueueInfo;
import io.lanner.core.QueueSettings;
import io.lanner.core.Rights;
import io.lanner.core.address.Address;
import io.lanner.core.address.SystemKind;
import io.lanner.core.wire.LookupIds;
import io.lanner.engine.access.Caller;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.QueueDefinition;
import io.lanner.engine.state.QueueIndex;
import io.lanner.engine.state.StoredQueue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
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
        JOURNAL,
        OUTGOING,
        /** For the engine's own work, and out of every client's reach. */
        INTERNAL;

        static Role of(QueueDefinition queue) {
            if (queue.isOutgoing() || queue.isInternal()) {
                return queue.isOutgoing() ? OUTGOING : INTERNAL;
            }
            String path = queue.path();
            return path.endsWith(Catalog.JOURNAL_SUFFIX)
                    ? JOURNAL
                    : path.equals(Catalog.pathOf(SystemKind.DEAD_LETTER))
                                    || path.equals(Catalog.pathOf(SystemKind.TRANSACTIONAL_DEAD_LETTER))
                            ? DEAD_LETTERS
                            : ORDINARY;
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

    /** Whether it is moving to another machine, so that nothing more is received from it here. */
    boolean leaving;

    /** Whether it is an outgoing queue for an MSMQ machine. */
    boolean foreign;

    /** Messages that have entered it, and that were received from it, since the start. Only for {@link Measures}. */
    long entered;

    long received;

    /** What prepared transactions will send to it, and how many of their operations name it. */
    long promisedBytes;

    int promises;

    /** A queue and its journal, each of the other. */
    @Nullable
    Queue journal;

    @Nullable
    Queue journalled;

    /** Its place in the {@link Agenda}. */
    long alarmMs = QueueIndex.NEVER;

    /** The {@link Guard}'s last verdict, and the version of the accounts that it holds for. */
    @Nullable
    Caller lastCaller;

    long lastVersion;
    Rights lastRights = Rights.NONE;

    /** For a journal: no copy is older. */
    private long oldestCopyMs;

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

    boolean isPublic() {
        return role == Role.ORDINARY && parent == null && !path().startsWith(MachineNames.OWN_PRIVATE);
    }

    /** That of a public one. */
    String name() {
        return path().substring("./".length());
    }

    boolean isSubqueue() {
        return parent != null;
    }

    /** Itself, its subqueues and its journal. */
    Stream<Queue> withParts() {
        return Stream.concat(Stream.concat(Stream.of(this), subqueues.stream()), Stream.ofNullable(journal));
    }

    /** The queue whose quota and kind it has: its parent, or itself. */
    Queue root() {
        return parent == null ? this : parent;
    }

    /** The queue whose access list it has. */
    Queue home() {
        return journalled != null ? journalled : root();
    }

    boolean keepsJournal() {
        return role == Role.ORDINARY && root().definition().settings().journal();
    }

    /** For a journal, the settings that limit it. */
    QueueSettings retention() {
        return (journalled == null ? this : journalled).definition().settings();
    }

    /** Reads no page, so that it can be asked of every journal each second. */
    boolean mayHaveOverdueCopy(long nowMs) {
        return count() > 0 && isOverdue(oldestCopyMs, nowMs);
    }

    private boolean isOverdue(long arrivedMs, long nowMs) {
        return bytes() > retention().journalQuota()
                || nowMs - arrivedMs >= retention().journalAge().toMillis();
    }

    /** The oldest unlocked copy in a journal, if that has to go. */
    @Nullable
    Item overdueCopy(long nowMs) {
        Item oldest = nextFree(0);
        for (Item head = oldest; head != null; head = nextFree(LookupIds.startOfNextBand(head.lookupId()))) {
            oldest = oldest == null || head.counter() < oldest.counter() ? head : oldest;
        }
        if (oldest != null && locks.isEmpty()) {
            oldestCopyMs = oldest.arrivedMs();
        }
        return oldest != null && isOverdue(oldest.arrivedMs(), nowMs) ? oldest : null;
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

    QueueInfo info(UUID machine) {
        long count = count();
        long locked = locks.size();
        long scheduled = isScheduled() ? count : 0;
        for (Queue subqueue : subqueues) {
            count += subqueue.count();
            locked += subqueue.locks.size();
            scheduled += subqueue.isScheduled() ? subqueue.count() : 0;
        }
        QueueDefinition own = definition();
        return new QueueInfo(
                own.path(),
                own.id(),
                isPublic()
                        ? new Address.PublicId(own.id(), false).toString()
                        : role == Role.ORDINARY && parent == null
                                ? new Address.PrivateId(machine, number, false).toString()
                                : own.path(),
                root().definition().settings(),
                count,
                bytes(),
                locked,
                scheduled,
                journal == null ? 0 : journal.count(),
                journal == null ? 0 : journal.bytes(),
                Instant.ofEpochMilli(own.createdMs()),
                Instant.ofEpochMilli(own.modifiedMs()));
    }

    boolean isScheduled() {
        return parent != null && Address.fold(path()).endsWith(";" + Address.SCHEDULED);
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
            long frontier = frontiers[LookupIds.bandOf(fresh.lookupId())];
            fresh = ceiling(Math.max(frontier, fresh.lookupId() + 1));
        }
        Long again = returned.isEmpty() ? null : returned.ceiling(from);
        return again != null && (fresh == null || again < fresh.lookupId()) ? find(again) : fresh;
    }

    /** The last unlocked message whose lookup id is at most this. */
    @Nullable
    Item lastFree(long upTo) {
        for (long limit = upTo; ; ) {
            Item onDisk = stored.floor(limit);
            Item inMemory = express.floor(limit);
            Item item =
                    inMemory != null && (onDisk == null || inMemory.lookupId() > onDisk.lookupId()) ? inMemory : onDisk;
            if (item == null || isFree(item)) {
                return item;
            }
            limit = item.lookupId() - 1;
        }
    }

    boolean isFree(Item item) {
        return !locks.containsKey(item.lookupId());
    }

    /** The first stored message of each band that has one. */
    List<Item> heads() {
        List<Item> heads = new ArrayList<>();
        for (Item head = stored.ceiling(0);
                head != null;
                head = stored.ceiling(LookupIds.startOfNextBand(head.lookupId()))) {
            heads.add(head);
        }
        return heads;
    }

    /** A free message and those free behind it, within the limits; the first counts whatever its size. */
    List<Item> freeFrom(Item first, int maxCount, long maxBytes) {
        return gather(first, maxCount, maxBytes, item -> nextFree(item.lookupId() + 1));
    }

    /** The same, with whichever successors the function gives. */
    static List<Item> gather(Item first, int maxCount, long maxBytes, Function<Item, @Nullable Item> successor) {
        List<Item> items = new ArrayList<>();
        long bytes = first.size();
        for (Item item = first; item != null; ) {
            items.add(item);
            item = items.size() < maxCount ? successor.apply(item) : null;
            bytes += item == null ? 0 : item.size();
            if (bytes > maxBytes) {
                break;
            }
        }
        return items;
    }

    /** Locks what {@link #nextFree} gave, when every free message before it has been locked. */
    void lockNext(long lookupId, Lock lock) {
        int band = LookupIds.bandOf(lookupId);
        frontiers[band] = Math.max(frontiers[band], lookupId + 1);
        lock(lookupId, lock);
    }

    void lock(long lookupId, Lock lock) {
        onGone(lookupId);
        locks.put(lookupId, lock);
    }

    /** Takes note of a message that is free and may lie among earlier ones. */
    void onFree(long lookupId) {
        if (lookupId < frontiers[LookupIds.bandOf(lookupId)]) {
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
        return lookupId >= frontiers[LookupIds.bandOf(lookupId)] && (locks.isEmpty() || !locks.containsKey(lookupId));
    }

    /** The first whose lookup id is at least this, locked or not. */
    @Nullable
    Item ceiling(long from) {
        return earlier(stored.ceiling(from), express.ceiling(from));
    }

    static @Nullable Item earlier(@Nullable Item one, @Nullable Item other) {
        return other != null && (one == null || other.lookupId() < one.lookupId()) ? other : one;
    }
}
