package io.lanner.store;

import io.lanner.core.Measures;
import io.lanner.core.wire.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Reference-counted records and the owner's changes, on one log. Engine thread only, and after {@link #recover} no
 * call waits for the disk, but for an index page that is not in memory and a sync that the caller allows.
 *
 * <p>Whatever is appended is durable once {@link #durableBatch()} has reached the {@link #latestBatch()} of that
 * moment. The owner calls {@link #step} after each round of work, and again by {@link #deadlineNs()}.
 */
public final class Store {
    private record Running(Log log, Checkpointer checkpointer) {}

    private final Medium medium;
    private final DiskSpace space;
    private final RandomGenerator random;
    private final Tables tables;
    private final ColdRecords cold;
    private final Records records;
    private final Compactor compactor;
    private @Nullable Running running;
    private long talliedRecords;
    private boolean tallyIsDue;
    private boolean growingReserve;
    private boolean closing;
    private boolean finalCheckpointTaken;

    /** Opens the files. The owner can then make its maps, and has to {@link #recover} before anything else. */
    public Store(Disk disk, Geometry geometry, Workers workers, Time time, RandomGenerator random) throws IOException {
        this(disk, geometry, workers, time, random, Optional.empty());
    }

    /** With a replication it is a replica's, whether that leads or {@link #follow}s. */
    public Store(
            Disk disk,
            Geometry geometry,
            Workers workers,
            Time time,
            RandomGenerator random,
            Optional<Replication> replication)
            throws IOException {
        this(
                replication.isPresent() ? new ReplicaDisk(disk, replication.get()) : disk,
                geometry,
                workers,
                time,
                random,
                openPages(disk),
                replication.orElse(null));
    }

    Store(
            Disk disk,
            Geometry geometry,
            Workers workers,
            Time time,
            RandomGenerator random,
            DiskFile pageFile,
            @Nullable Replication replication) {
        this.space = new DiskSpace(disk, geometry);
        this.medium = new Medium(disk, space, geometry, workers, time, replication);
        this.random = random;

        this.tables = Tables.empty(new PageCache(disk, pageFile, geometry, workers), geometry);
        this.cold = new ColdRecords(geometry.cacheBytes());
        this.records = new Records(disk, geometry, workers, tables.records(), tables.bodies(), cold, this::log);
        this.compactor = new Compactor(medium, tables);
    }

    private static DiskFile openPages(Disk disk) throws IOException {
        if (disk.list().contains(FileNames.FORMAT)) {
            FormatFile.check(disk);
        }
        return disk.open(FileNames.PAGES, Disk.Access.WRITE);
    }

    Tables tables() {
        return tables;
    }

    /** Restores the owner's state and replays its later changes, or sets up an empty store. Returns the mark of a replica's checkpoint. */
    public Optional<Bytes> recover(StateMachine machine) throws IOException {
        Recovery.Result recovered = new Recovery(medium, tables, machine).run(random);
        running = new Running(
                recovered.log(), new Checkpointer(medium, tables, machine, recovered, this::planCompaction));
        return Optional.ofNullable(recovered.mark());
    }

    public boolean isReplicated() {
        return medium.replication() != null;
    }

    /** Takes in a batch of the leader's, and has the owner replay its changes. */
    public void follow(ByteBuffer entries, StateMachine machine) throws IOException {
        Checks.check(Entries.fill(entries, 0, entries.limit()), "a batch is made of entries");
        for (int at = 0; at < entries.limit(); at += Entries.length(entries, at)) {
            if (Entries.isRecord(entries, at)) {
                int offset = log().reserve(Entries.length(entries, at));
                log().mirror().put(offset, entries, at, Entries.length(entries, at));
                tables.addRecord(log().segment(), log().mirror(), offset);
                continue;
            }
            Bytes change = Entries.change(entries, at);
            if (Asides.is(change)) {
                Asides.follow(change, tables, medium.disk());
            } else {
                append(change);
                machine.replay(change);
            }
        }
    }

    /** Does for a follower what a restart does for a lone store. For when a leader's run has ended. */
    public void dropUnfinished() {
        tables.dropUnfinished();
    }

    public PagedMap newMap(int values) {
        return new PagedMap(tables.pages(), values);
    }

    public Geometry geometry() {
        return medium.geometry();
    }

    public Records records() {
        return records;
    }

    public BodyWriter newBody() {
        return new BodyWriter(
                random.nextLong() | 1, medium.disk(), space, medium.workers(), isReplicated() ? new BodyRelay() : null);
    }

    private final class BodyRelay implements BodyWriter.Witness {
        @Override
        public void onPart(long file, int part, Bytes bytes) {
            tables.bodies().expect(file);
            append(Asides.bodyPart(file, part, bytes));
        }

        @Override
        public void onDiscarded(long file) {
            tables.bodies().abandon(file);
            append(Asides.bodyDropped(file));
        }
    }

    /**
     * Appends a record and returns its id. Unless a change retains it, it is gone after a restart.
     *
     * @param body a finished file, which from now on lives and dies with the record
     */
    public long put(Bytes content, @Nullable BodyWriter body) {
        Log log = log();
        long id = tables.records().nextId();
        int offset = log.reserve(Entries.RECORD_HEADER_BYTES + content.length());
        Entries.writeRecord(log.mirror(), offset, id, body == null ? 0 : body.fileId, content);
        tables.addRecord(log.segment(), log.mirror(), offset);
        return id;
    }

    public void retain(long record) {
        tables.records().retain(record);
    }

    /** Drops one reference, or a record that was never retained. */
    public void release(long record) {
        if (isReplicated() && tables.records().isUnclaimed(record)) {
            append(Asides.recordDropped(record));
        }
        tables.records().release(record);
        cold.remove(record);
    }

    /** Appends a change, which after a crash is replayed whole or not at all. */
    public void append(Bytes change) {
        Log log = log();
        int offset = log.reserve(Entries.CHANGE_HEADER_BYTES + change.length());
        Entries.writeChange(log.mirror(), log.segment(), offset, change);
    }

    public long latestBatch() {
        return log().latestBatch();
    }

    public long durableBatch() {
        return log().durableBatch();
    }

    /**
     * What a reply has to wait for that tells of this batch. A leader may have been deposed without knowing it, so there only a batch that is
     * agreed from now on shows that anything it holds is still true.
     */
    public long batchToAwait(long batch) {
        return isReplicated() ? log().openBatch() : batch;
    }

    /** Says that somebody waits for a batch, so that it is synced at once. */
    public void want(long batch) {
        log().want(batch);
    }

    /** Whether new work should wait for the disk to catch up. */
    public boolean isCongested() {
        return log().isCongested() || checkpointer().isCongested();
    }

    /** Whether new messages should be refused. A full disk is measured again, as it may have been cleared. */
    public boolean isFull() {
        if (space.isFull()) {
            measure();
        }
        return space.isFull();
    }

    /** Whether a record may be written that lets a larger one go. On a full disk the reserve pays for that, while it can. */
    public boolean hasRoomForDuties() {
        return !isFull() || !space.isNearlyExhausted();
    }

    /** Runs a write, and gives up parts of the reserve for as long as it fails for lack of space. */
    public void insist(Workers.Action write) throws IOException {
        space.insist(Workers.asJob(write));
    }

    public Measures.Syncs syncTimes() {
        return log().syncTimes.histogram();
    }

    public long freeBytes() {
        return space.usableBytes();
    }

    /** The free space below which the disk counts as full. */
    public long neededFreeBytes() {
        return space.neededBytes();
    }

    /** What its files take. */
    public long fileBytes() {
        return tables.segments().fileBytes() + space.bodyBytes() + reserveBytes() + indexBytes();
    }

    public long reserveBytes() {
        return space.spareBytes();
    }

    public long indexBytes() {
        return tables.pages().usedBytes();
    }

    /**
     * Takes a checkpoint, and keeps its files as they are until {@link #unpin}, or until that would starve a full disk.
     *
     * @param then hears the pin's number when they can be copied, or that there is no space for their list
     */
    public Pin pin(Consumer<OptionalLong> then) {
        Pin pin = new Pin(random.nextLong() | 1, then);
        checkpointer().pin(pin);
        return pin;
    }

    /** Says whether it had held until now. */
    public boolean unpin(Pin pin) {
        return checkpointer().unpin(pin);
    }

    public long recordCount() {
        return tables.records().size();
    }

    public String location() {
        return medium.disk().describe("");
    }

    /** Starts whatever disk work is due. With {@code mayBlock}, a quick sync is made on this thread. */
    public void step(boolean mayBlock) {
        if (compactor.hasStep()) {
            compactor.step(this::planCompaction);
        }
        if (tallyIsDue) {
            tallyIsDue = false;
            talliedRecords = recordCount();
            append(Asides.tally(talliedRecords));
        }
        log().flush(mayBlock);
        checkpointer().step();
    }

    /** When {@link #step} next has something to do, unless a worker reports first. */
    public long deadlineNs() {
        return compactor.hasStep() ? 0 : log().deadlineNs();
    }

    /** Looks after what no traffic would bring up. To be called about once a second. */
    public void tick() {
        tallyIsDue = isReplicated() && !closing && talliedRecords != recordCount();
        measure();
        growReserve();
        planCompaction();
    }

    /** Starts a checkpoint, unless one is under way. */
    public void checkpoint() {
        if (checkpointer().isIdle()) {
            checkpointer().begin();
        }
    }

    /** Works towards a store that opens with nothing to replay. Call it in each step until it returns true. */
    public boolean settle() {
        if (!closing) {
            closing = true;
            growReserve();
        }
        if (!compactor.isIdle() || !checkpointer().isIdle() || growingReserve) {
            return false;
        }
        if (!finalCheckpointTaken) {
            finalCheckpointTaken = true;
            checkpointer().begin();
            return false;
        }
        log().hurry();
        return log().isIdle();
    }

    /** Closes the files, once the workers have stopped. */
    public void close() throws IOException {
        try {
            if (running != null) {
                log().close();
            }
        } finally {
            tables.pages().file().close();
        }
    }

    private void planCompaction() {
        if (!closing) {
            compactor.plan(checkpointer().replayedFrom());
        }
    }

    private void growReserve() {
        if (!growingReserve && space.lacksReserve()) {
            growingReserve = true;
            medium.workers().run(medium.workers().upkeep(), space::growReserve, () -> {
                growingReserve = false;
                growReserve();
            });
        }
    }

    private void measure() {
        try {
            space.measure();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Log log() {
        return Objects.requireNonNull(running).log();
    }

    private Checkpointer checkpointer() {
        return Objects.requireNonNull(running).checkpointer();
    }
}
