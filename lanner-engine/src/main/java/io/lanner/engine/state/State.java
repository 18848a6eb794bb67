package io.lanner.engine.state;

import io.lanner.core.Trustees;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Entry;
import io.lanner.core.wire.LookupIds;
import io.lanner.store.PagedMap;
import io.lanner.store.StateMachine;
import io.lanner.store.Store;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Everything that survives a restart. Engine thread only. Outside this package it changes through a {@link Journal}. */
public final class State implements StateMachine {
    final NavigableMap<String, Branch> branches = new TreeMap<>();
    final NavigableMap<String, Entry> entries = new TreeMap<>();

    final NavigableMap<String, DirectoryChange.Move> moves = new TreeMap<>();
    Directory directory;

    private final Store store;
    private final Map<Integer, StoredQueue> queues = new LinkedHashMap<>();
    private final Map<Long, Outcomes> sessions = new LinkedHashMap<>();
    private final Marks marks;
    private final Roster roster = new Roster();
    private final Map<Integer, Route> routes = new LinkedHashMap<>();
    private final Positions positions;
    private final Notes notes = new Notes();
    private final Loans loans = new Loans();
    private final Accounts accounts = new Accounts();

    /** The messages of purged and deleted queues, whose records are yet to be released. */
    private final ArrayDeque<StoredQueue> discarded = new ArrayDeque<>();

    /** Their indexes. No checkpoint lists these, so a restart frees them too. */
    private final ArrayDeque<PagedMap> garbage = new ArrayDeque<>();

    private final Entries logEntries = new Entries();

    private UUID id = new UUID(0, 0);
    private String name = "";
    private long lookupIdLimit;
    private int lastQueue;
    private long lastSession;
    private long bytes;

    public State(Store store) {
        this.store = store;
        this.marks = new Marks(store);
        this.positions = new Positions(store);
        this.directory = new Directory(store, this);
    }

    public boolean hasEverStarted() {
        return !name.isEmpty();
    }

    public UUID id() {
        return id;
    }

    public String name() {
        return name;
    }

    public long lookupIdLimit() {
        return lookupIdLimit;
    }

    public int nextQueueNumber() {
        return Math.incrementExact(lastQueue);
    }

    public long nextSessionNumber() {
        return lastSession + 1;
    }

    /** What the messages of all queues hold. */
    public long bytes() {
        return bytes;
    }

    /** Each queue comes before its subqueues. */
    public Collection<StoredQueue> queues() {
        return queues.values();
    }

    public StoredQueue queue(int number) {
        return Objects.requireNonNull(queues.get(number), "a change names only queues that exist");
    }

    public Collection<Outcomes> sessions() {
        return sessions.values();
    }

    public Outcomes session(long number) {
        return Objects.requireNonNull(sessions.get(number), "a change names only open sessions");
    }

    public Marks marks() {
        return marks;
    }

    public Roster roster() {
        return roster;
    }

    public Directory directory() {
        return directory.loaded();
    }

    /** By the queue's folded name. */
    public NavigableMap<String, DirectoryChange.Move> moves() {
        return Collections.unmodifiableNavigableMap(moves);
    }

    public Route route(int outgoingQueue) {
        return routes.computeIfAbsent(outgoingQueue, Route::new);
    }

    public Positions positions() {
        return positions;
    }

    public Notes notes() {
        return notes;
    }

    /** By Xid. */
    public NavigableMap<String, Branch> branches() {
        return Collections.unmodifiableNavigableMap(branches);
    }

    public NavigableMap<String, Entry> entries() {
        return Collections.unmodifiableNavigableMap(entries);
    }

    public Accounts accounts() {
        return accounts;
    }

    public Loans loans() {
        return loans;
    }

    /** Gives the changes that would teach an empty state all that this one knows beside its queues, sessions and keys. */
    public void describeRest(Consumer<Change> changes) {
        directory().describe(changes);
        positions.describePages(changes);
        notes.describe(changes);
        describeUnpaged(changes);
    }

    private void describeUnpaged(Consumer<Change> changes) {
        Listings listings = directory.listings();
        // The pages have the rest. With these a machine finds its way back in, should they be damaged.
        roster.describe(
                changes,
                member -> member.id().equals(id)
                        || member.removed()
                        || listings.isController(member.id())
                        || !listings.knowsOf(member));
        moves.values().forEach(changes);
        accounts.describe(changes);
        routes.values().forEach(route -> route.describe(changes));
        positions.describeUnpaged(changes);
        loans.describe(changes);
        branches.values().forEach(branch -> changes.accept(new Change.BranchKept(branch)));
        entries.values().forEach(entry -> changes.accept(new Change.EntryPut(entry)));
    }

    public boolean hasDiscarded() {
        return !discarded.isEmpty() || !garbage.isEmpty();
    }

    /** Releases some of the purged messages' records. A lone queue manager needs no log entry for it: the purge has one. */
    public void releaseDiscarded(int limit) {
        releaseGarbage(limit);
        for (int i = 0; i < limit && !discarded.isEmpty(); i++) {
            StoredQueue queue = discarded.getFirst();
            Item item = queue.ceiling(0);
            if (item == null) {
                discarded.removeFirst().dropPages();
            } else {
                release(queue.remove(item.lookupId()));
            }
        }
    }

    /** For a follower, which has no client to keep waiting. */
    public void dropGarbage() {
        while (!garbage.isEmpty()) {
            releaseGarbage(Integer.MAX_VALUE);
        }
    }

    private void releaseGarbage(int limit) {
        if (!garbage.isEmpty() && garbage.getFirst().shrink(limit)) {
            garbage.removeFirst();
        }
    }

    /** Whether it has replayed some parts of an entry, and not the last. A checkpoint would lose them. */
    public boolean hasHalfAnEntry() {
        return logEntries.isUnfinished();
    }

    public void dropHalfAnEntry() {
        logEntries.dropUnfinished();
    }

    void start(UUID id, String name) {
        this.id = id;
        this.name = name;
        for (StoredQueue queue : queues()) {
            queue.countDeliveriesWithinHorizons();
        }
    }

    void rename(UUID id, String name) {
        if (!id.equals(this.id)) {
            roster.clear();
            moves.clear();
            emptyDirectory();
        }
        this.id = id;
        this.name = name;
    }

    void emptyDirectory() {
        directory.pages().clear();
        directory = new Directory(store, this);
        Stream.concat(accounts.users().keySet().stream(), accounts.groups().keySet().stream())
                .filter(Trustees::isEnterprises)
                .toList()
                .forEach(trustee -> new AccessChange.Forgotten(trustee).applyTo(this));
        accounts.put(new AccessChange.Membership(Trustees.ENTERPRISE_ADMINISTRATORS, "", true));
    }

    void reserveLookupIds(long limit) {
        lookupIdLimit = limit;
    }

    void define(QueueDefinition definition) {
        StoredQueue queue = queues.get(definition.number());
        if (queue == null) {
            queues.put(definition.number(), new StoredQueue(definition, store));
            lastQueue = definition.number();
        } else {
            queue.redefine(definition);
        }
    }

    void delete(int queue) {
        purge(queue, List.of(), Change.QueuePurged.NO_HEIR);
        queues.remove(queue);
        routes.remove(queue);
        accounts.dropList(queue);
    }

    void purge(int number, List<Long> kept, int heir) {
        StoredQueue queue = queue(number);
        if (heir != Change.QueuePurged.NO_HEIR) {
            queue.handOver(kept, queue(heir), garbage::add);
            return;
        }
        StoredQueue rest = new StoredQueue(queue.definition(), store);
        queue.handOver(kept, rest, garbage::add);
        bytes -= rest.bytes();
        discarded.add(rest);
    }

    void enqueue(int queue, Item item) {
        queue(queue).add(item);
        bytes += item.size();
        notes.countUsers(item, 1);
        store.retain(item.record()); // Last, so that salvage keeps the place of a message whose record is lost.
    }

    void remove(int queue, long lookupId) {
        Item item = queue(queue).remove(lookupId);
        bytes -= item.size();
        release(item);
    }

    private void release(Item item) {
        notes.countUsers(item, -1);
        store.release(item.record());
    }

    void move(int queue, long lookupId, int target, int note) {
        Item item = queue(queue).remove(lookupId);
        Item moved = item.moved(note);
        queue(target).add(moved);
        notes.countUsers(item, -1);
        notes.countUsers(moved, 1);
    }

    void removeThrough(int number, long lookupId) {
        StoredQueue queue = queue(number);
        long start = LookupIds.startOfBand(LookupIds.bandOf(lookupId));
        for (Item item; (item = queue.ceiling(start)) != null && item.lookupId() <= lookupId; ) {
            remove(number, item.lookupId());
        }
    }

    void openSession(Outcomes outcomes) {
        sessions.put(outcomes.number(), outcomes);
        lastSession = Math.max(lastSession, outcomes.number());
    }

    void closeSession(long number) {
        sessions.remove(number);
    }

    @Override
    public void replay(Bytes entry) {
        logEntries.read(entry, change -> change.applyTo(this));
    }

    @Override
    public void save(Encoder out) {
        out.putUuid(id).putString(name).putLong(lookupIdLimit).putInt(lastQueue).putLong(lastSession);
        out.putInt(queues.size());
        queues().forEach(queue -> queue.save(out));
        out.putInt(discarded.size());
        discarded.forEach(queue -> queue.save(out));
        out.putInt(sessions.size());
        sessions().forEach(session -> session.save(out));
        marks.save(out);
        positions.pages().save(out);
        notes.save(out);
        directory.pages().save(out);
        int mark = out.beginLength();
        directory.standing().encode(out);
        describeUnpaged(change -> change.encode(out));
        out.endLength(mark);
    }

    @Override
    public void restore(Decoder in) {
        id = in.getUuid();
        name = in.getString();
        lookupIdLimit = in.getLong();
        lastQueue = in.getInt();
        lastSession = in.getLong();
        for (int left = in.getInt(); left > 0; left--) {
            StoredQueue queue = StoredQueue.restore(in, store);
            queues.put(queue.definition().number(), queue);
            bytes += queue.bytes();
        }
        for (int left = in.getInt(); left > 0; left--) {
            discarded.add(StoredQueue.restore(in, store));
        }
        for (int left = in.getInt(); left > 0; left--) {
            openSession(Outcomes.restore(in));
        }
        marks.restore(in);
        positions.pages().restore(in);
        notes.restore(in);
        directory.pages().restore(in);
        replay(in.getBytes());
    }
}
