package io.lanner.store;

import io.lanner.core.wire.Bytes;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Saves the state now and then, which bounds what a restart replays and lets dead files go. Engine thread only.
 *
 * <p>The state is copied between two commands, and written by a worker once the log is durable up to that point.
 */
final class Checkpointer {
    /** A little dead space is left this long, so that a trickle of messages does not cause a stream of checkpoints. */
    private static final long PATIENCE_NS = 3_000_000_000L;

    private record Copy(
            Log.Batch lastBatch,
            PageCache.Snapshot pages,
            Bytes state,
            List<Integer> deadSegments,
            List<Long> deadBodies) {}

    private final Disk disk;
    private final DiskSpace space;
    private final Geometry geometry;
    private final Workers workers;
    private final Time time;
    private final Tables tables;
    private final StateMachine machine;
    private final Log log;
    private final long salt;
    private final Runnable afterEach;
    private @Nullable Copy awaitingLog;
    private boolean busy;
    private int replayedFrom;
    private long logBytesAtLast;
    private long lastNs;

    Checkpointer(Medium medium, Tables tables, StateMachine machine, Recovery.Result recovered, Runnable afterEach) {
        this.disk = medium.disk();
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

    void step() {
        if (!busy && isDue()) {
            begin();
        }
        Copy copy = awaitingLog;
        if (copy != null && log.durableBatch() >= copy.lastBatch().number) {
            awaitingLog = null;
            workers.run(workers.upkeep(), () -> write(copy), () -> onWritten(copy));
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
        List<Integer> deadSegments = tables.segments().removeDead();
        PageCache.Snapshot pages = tables.pages().snapshot();
        awaitingLog = new Copy(
                lastBatch,
                pages,
                tables.save(machine),
                deadSegments,
                tables.bodies().removeDead());
    }

    private void write(Copy copy) throws IOException {
        DiskFile pageFile = tables.pages().file();
        for (PageCache.Image image : copy.pages().images()) {
            space.insistOnWriting(pageFile, image.bytes(), image.offset());
        }
        pageFile.sync();
        space.replace(
                FileNames.CHECKPOINT, new CheckpointFile(salt, copy.lastBatch().end(), copy.state()).encode());
        for (int segment : copy.deadSegments()) {
            if (segment > 0) {
                space.retire(FileNames.segment(segment));
            } else {
                disk.delete(FileNames.segment(segment));
            }
        }
        for (long body : copy.deadBodies()) {
            disk.delete(BodyFiles.nameOf(body));
        }
        space.measure();
    }

    private void onWritten(Copy copy) {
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
