package io.lanner.store;

import static io.lanner.store.Checks.check;

import io.lanner.core.wire.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Saves the state now and then, which bounds what a restart replays and lets dead files go. Engine thread only.
 *
 * <p>The state is copied between two commands, and written by a worker once the log is durable up to that point.
 */
final class Checkpointer {
    /** A little dead space is left this long, so that a trickle of messages does not cause a stream of checkpoints. */
    private static final long PATIENCE_NS = 3_000_000_000L;

    /** @param pin the one that is placed on it, with the files that it keeps */
    private record Copy(
            Log.Batch lastBatch,
            PageCache.Snapshot pages,
            Bytes state,
            List<String> dead,
            @Nullable Pin pin,
            List<String> pinned) {}

    private final Disk disk;
    private final @Nullable Replication replication;
    private final DiskSpace space;
    private final Geometry geometry;
    private final Workers workers;
    private final Time time;
    private final Tables tables;
    private final StateMachine machine;
    private final Log log;
    private final long salt;
    private final Runnable afterEach;
    /** Dead files that a pin had kept. */
    private final List<String> unpinned = new ArrayList<>();

    private @Nullable Pin pin;
    private @Nullable Copy awaitingLog;
    private boolean busy;
    private int replayedFrom;
    private long logBytesAtLast;
    private long lastNs;

    Checkpointer(Medium medium, Tables tables, StateMachine machine, Recovery.Result recovered, Runnable afterEach) {

        this.disk = medium.disk();
        this.replication = medium.replication();
        this.space = medium.space();
        this.geometry = medium.geometry();
        this.workers = medium.workers();
        this.time = medium.time();
        this.tables = tables;
        this.machine = machine;
        this.log = recovered.log();
        this.salt = recovered.salt();
        this.afterEach = afterEach;
        this.replayedFrom = recovered.replayedFrom();
        this.logBytesAtLast = -recovered.replayedBytes();
        this.lastNs = time.elapsedNs();
    }

    /** The log segment in which a restart would begin. */
    int replayedFrom() {
        return replayedFrom;
    }

    boolean isIdle() {
        return !busy;
    }

    /** Whether the work since the last checkpoint has outrun it so far that new work should wait. */
    boolean isCongested() {
        return tables.pages().dirtyBytes() > 2L * geometry.cacheBytes()
                || log.appendedBytes() - logBytesAtLast > 4 * geometry.checkpointBytes()
                || (busy && space.isNearlyExhausted());
    }

    void pin(Pin wanted) {
        check(pin == null, "there is one pin at a time");
        pin = wanted;
    }

    boolean unpin(Pin held) {
        if (!held.equals(pin)) {
            return false;
        }
        pin = null;
        unpinned.addAll(held.leftovers());
        tables.pages().unpin();
        return true;
    }

    void step() {
        // On a full disk the log lives on recycled segments, which matters more than a backup.
        if (pin != null && pin.isPlaced() && space.isFull() && (pin.keepsDeadFiles() || tables.deadBytes() > 0)) {
            unpin(pin);
        }
        if (!busy && (isDue() || !unpinned.isEmpty() || (pin != null && !pin.isPlaced()))) {
            begin();
        }
        Copy copy = awaitingLog;
        if (copy != null && log.durableBatch() >= copy.lastBatch().number) {
            awaitingLog = null;
            Runnable writing =
                    () -> workers.fetch(workers.upkeep(), () -> write(copy), listed -> onWritten(copy, listed));
            if (replication == null) {
                writing.run();
            } else {
                workers.run(
                        workers.bodies(),
                        () -> {},
                        writing); // It has to hold the parts of bodies that were logged before it.
            }
        }
    }

    private boolean isDue() {
        tables.segments().reach(log.segment());
        if (log.appendedBytes() - logBytesAtLast >= geometry.checkpointBytes()
                || tables.pages().dirtyBytes() >= geometry.cacheBytes()
                || tables.deadBytes() >= geometry.checkpointBytes()) {
            return true;
        }
        return (tables.deadBytes() > 0 && space.isFull())
                || ((tables.deadBytes() > 0 || tables.pages().hasVacatedSlots())
                        && time.elapsedNs() - lastNs >= PATIENCE_NS);
    }

    void begin() {
        busy = true;
        Log.Batch lastBatch = log.cut();
        logBytesAtLast = log.appendedBytes();
        tables.segments().reach(log.segment());
        List<String> dead = new ArrayList<>(unpinned);
        unpinned.clear();
        tables.segments().removeDead().forEach(segment -> dead.add(FileNames.segment(segment)));
        tables.bodies().removeDead().forEach(body -> dead.add(BodyFiles.nameOf(body)));
        Pin placed = pin != null && !pin.isPlaced() ? pin : null;
        if (pin != null) {
            pin.spare(dead);
        }
        List<String> pinned = placed == null ? List.of() : placed.place(tables);
        PageCache.Snapshot pages = tables.pages().snapshot();
        if (placed != null) {
            tables.pages().pin(pages);
        }
        Bytes state = replication == null ? tables.save(machine) : tables.saveAsReplica(machine);
        awaitingLog = new Copy(lastBatch, pages, state, dead, placed, pinned);
    }

    /** Says whether it has listed a pin's files. */
    private boolean write(Copy copy) throws IOException {
        DiskFile pageFile = tables.pages().file();
        for (PageCache.Image image : copy.pages().images()) {
            space.insistOnWriting(pageFile, image.bytes(), image.offset());
        }
        pageFile.sync();
        if (disk instanceof ReplicaDisk unsynced) {
            unsynced.syncAllBut(copy.dead());
        }
        Bytes mark = copy.lastBatch().mark;
        CheckpointFile checkpoint = new CheckpointFile(
                salt, copy.lastBatch().end(), mark == null ? copy.state() : Tables.withMark(copy.state(), mark));
        space.replace(FileNames.CHECKPOINT, checkpoint.encode());
        if (replication != null) {
            replication.onCheckpoint(Objects.requireNonNull(mark));
        }
        for (String name : copy.dead()) {
            space.discard(name);
        }
        space.measure();
        Pin placed = copy.pin();
        return placed != null
                && space.tryToCreate(
                        PinnedFiles.nameOf(placed.number),
                        Disk.Access.WRITE,
                        file -> file.write(
                                PinnedFiles.of(copy.pinned(), checkpoint).encode(), 0));
    }

    private void onWritten(Copy copy, boolean listed) {
        if (copy.pin() != null) {
            copy.pin().onListed(listed);
        }
        PageCache pages = tables.pages();
        pages.onDurable(copy.pages());
        replayedFrom = copy.lastBatch().end().segment();
        lastNs = time.elapsedNs();
        long usedBytes = pages.usedBytes() + geometry.segmentBytes() / 8;
        pages.gatherStrays();
        workers.run(workers.upkeep(), () -> pages.file().truncate(usedBytes), () -> {
            busy = false;
            afterEach.run();
        });
    }
}
