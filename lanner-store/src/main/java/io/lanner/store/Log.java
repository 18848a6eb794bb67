package io.lanner.store;

import static io.lanner.store.Checks.check;

import io.lanner.core.wire.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers entries into batches and has them written. Engine thread only.
 *
 * <p>This is the group commit: whatever is appended while one batch is being synced goes into the next. The newest
 * segments are mirrored in memory. Batches are written straight from the mirrors, and recent records read from them.
 */
final class Log {
    private static final int MIRRORS = 4;

    /** How long entries that nobody waits for are left, in the hope of sharing a sync. */
    private static final long LINGER_NS = 5_000_000;

    /** An idle log gets an empty batch, so that damage to its last real one is not taken for a torn write. */
    private static final long SEAL_NS = 100_000_000;

    /** Below these, the two hand-offs to the log's thread and back would cost a good part of the sync itself. */
    private static final long QUICK_SYNC_NS = 400_000;

    private static final int SMALL_BATCH_BYTES = 128 << 10;

    /** One batch travels while the other replicas sync the last. With more, batches get smaller and no faster. */
    private static final int MOST_UNAGREED = 2;

    /** A closed batch. The writer fills in its checksum and how long it took, and a replication its mark. */
    static final class Batch {
        final long number;
        final int segment;
        final int offset;
        final int length;
        final int roomAfter;
        final boolean last;
        final ByteBuffer blocks;
        int checksum;
        long tookNs;

        @Nullable
        Bytes mark;

        Batch(long number, int segment, int offset, int length, int roomAfter, boolean last, ByteBuffer blocks) {
            this.number = number;
            this.segment = segment;
            this.offset = offset;
            this.length = length;
            this.roomAfter = roomAfter;
            this.last = last;
            this.blocks = blocks;
        }

        /** Known once the batch is durable. */
        LogPoint end() {
            return last
                    ? new LogPoint(segment + 1, 0, checksum)
                    : new LogPoint(segment, offset + blocks.limit(), checksum);
        }
    }

    private final Geometry geometry;
    private final Workers workers;
    private final Time time;
    final SyncTimes syncTimes = new SyncTimes();
    private final Gathering gathering;
    private final LogWriter writer;
    private final @Nullable Replication replication;
    private final LogPoint start;

    /** Of consecutive segments; the last is the one being filled. */
    private final List<ByteBuffer> mirrors = new ArrayList<>();

    private final ArrayDeque<ByteBuffer> freeMirrors = new ArrayDeque<>();

    /** Closed and not yet durable. The first may be with the writer. */
    private final ArrayDeque<Batch> closed = new ArrayDeque<>();

    /** Written here, and not yet durable for want of other replicas. */
    private final ArrayDeque<Batch> unagreed = new ArrayDeque<>();

    private ByteBuffer mirror;
    private int segment;
    private int batchStart;
    private int position;
    private long openBatch = 1;
    private long durableBatch;
    private long wantedBatch;
    private boolean writing;
    private long unwrittenBytes;
    private long appendedBytes;
    private long usualSyncNs;

    /** When the open batch is closed although nobody wants it: it has lingered, or is due as a seal. */
    private long dueNs = Long.MAX_VALUE;

    /** Goes on from {@code start}, with {@code mirror} as its first buffer. */
    Log(Medium medium, LogWriter writer, LogPoint start, ByteBuffer mirror) {
        this.geometry = medium.geometry();
        this.workers = medium.workers();
        this.time = medium.time();
        this.gathering = new Gathering(time);
        this.replication = medium.replication();
        this.writer = writer;
        this.start = start;
        this.mirror = mirror.clear();
        this.segment = start.segment();
        this.batchStart = start.offset();
        this.position = batchStart + BatchHeader.BYTES;
        mirrors.add(mirror);
    }

    /** Makes room for an entry, and returns its offset in {@link #mirror()} and {@link #segment()}. */
    int reserve(int bytes) {
        check(bytes <= geometry.segmentBytes() - BatchHeader.BYTES, "an entry must fit a segment");
        // A batch travels whole, and holds up the heartbeats behind it.
        if (replication != null && !isOpenBatchEmpty() && position - batchStart + bytes > geometry.segmentBytes() / 8) {
            closeBatch(false);
        }
        if (position + bytes > geometry.segmentBytes()) {
            closeBatch(true);
        }
        if (isOpenBatchEmpty()) {
            dueNs = time.elapsedNs() + LINGER_NS;
        }
        position += bytes;
        return position - bytes;
    }

    ByteBuffer mirror() {
        return mirror;
    }

    int segment() {
        return segment;
    }

    /** The mirror that holds a record written in this run. Older bytes come from the disk, where they are checked. */
    @Nullable
    ByteBuffer mirrorOf(Spot record) {
        int age = segment - record.segment();
        boolean ours = record.segment() > start.segment()
                || (record.segment() == start.segment() && record.offset() > start.offset());
        return ours && age < mirrors.size() ? mirrors.get(mirrors.size() - 1 - age) : null;
    }

    /** The batch whose durability covers everything appended so far. */
    long latestBatch() {
        return isOpenBatchEmpty() ? openBatch - 1 : openBatch;
    }

    long openBatch() {
        return openBatch;
    }

    long durableBatch() {
        return durableBatch;
    }

    void want(long batch) {
        wantedBatch = Math.max(wantedBatch, batch);
        if (batch > durableBatch) {
            gathering.onWaiter(batch >= openBatch);
        }
    }

    /** Rises by the size of each closed batch. */
    long appendedBytes() {
        return appendedBytes;
    }

    boolean isCongested() {
        return unwrittenBytes > geometry.segmentBytes();
    }

    /** Whether all that was appended is durable and sealed. */
    boolean isIdle() {
        return isAllDurable() && dueNs == Long.MAX_VALUE;
    }

    long deadlineNs() {
        long heldUntilNs = gathering.untilNs();
        if (heldUntilNs > 0 && mayClose()) {
            return wantedBatch >= openBatch ? heldUntilNs : Math.max(heldUntilNs, dueNs);
        }
        return mayClose() ? dueNs : writing || closed.isEmpty() ? Long.MAX_VALUE : 0;
    }

    private boolean mayClose() {
        return closed.isEmpty() && unagreed.size() < MOST_UNAGREED;
    }

    private boolean isGathering() {
        return gathering.untilNs() > 0 && time.elapsedNs() < gathering.untilNs();
    }

    private boolean isAllDurable() {
        return closed.isEmpty() && unagreed.isEmpty();
    }

    /** Ends the open batch now, even an empty one. */
    Batch cut() {
        return closeBatch(false);
    }

    /** Brings the next linger or seal forward to now. */
    void hurry() {
        if (dueNs != Long.MAX_VALUE) {
            dueNs = 0;
        }
    }

    /** Starts the next write, if one is due. With {@code mayBlock}, a quick one is made on this thread. */
    void flush(boolean mayBlock) {
        freeOldMirrors();
        if (writing) {
            return;
        }
        if (mayClose() && (wantedBatch >= openBatch || time.elapsedNs() >= dueNs) && !isGathering()) {
            closeBatch(false);
        }
        Batch batch = closed.peek();
        if (batch == null) {
            return;
        }
        if (mayBlock && !batch.last && isSmall(batch) && usualSyncNs < QUICK_SYNC_NS) {
            try {
                writer.write(batch);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            onWritten();
        } else {
            writing = true;
            workers.run(workers.log(), () -> writer.write(batch), this::onWritten);
        }
    }

    private void onWritten() {
        Batch batch = closed.remove();
        writing = false;
        if (isSmall(batch)) {
            usualSyncNs += (batch.tookNs - usualSyncNs) / 8;
        }
        if (replication == null) {
            syncTimes.add(batch.tookNs);
            onDurable(batch);
        } else {
            unagreed.add(batch);
            takeAgreed();
        }
    }

    private void replicate(Batch batch, Replication replication) {
        long startNs = time.elapsedNs();
        replication.append(
                batch.blocks.slice(BatchHeader.BYTES, batch.length),
                mark -> workers.engine().execute(() -> {
                    syncTimes.add(time.elapsedNs() - startNs);
                    batch.mark = mark;
                    takeAgreed();
                }));
    }

    private void takeAgreed() {
        while (!unagreed.isEmpty() && unagreed.element().mark != null) {
            onDurable(unagreed.remove());
        }
    }

    private void onDurable(Batch batch) {
        durableBatch = batch.number;
        unwrittenBytes -= batch.blocks.limit();
        if (isAllDurable()) {
            gathering.onAllDurable(usualSyncNs < QUICK_SYNC_NS || replication != null ? 0 : usualSyncNs);
        }
    }

    private static boolean isSmall(Batch batch) {
        return batch.blocks.limit() <= SMALL_BATCH_BYTES;
    }

    private boolean isOpenBatchEmpty() {
        return position == batchStart + BatchHeader.BYTES;
    }

    private Batch closeBatch(boolean endSegment) {
        int end = geometry.roundToBlock(position);
        int length = position - batchStart - BatchHeader.BYTES;
        int roomAfter = geometry.segmentBytes() - end;
        ByteBuffer blocks = mirror.slice(batchStart, end - batchStart);
        Batch batch =
                new Batch(openBatch++, segment, batchStart, length, roomAfter, endSegment || roomAfter == 0, blocks);
        closed.add(batch);
        gathering.onClosed();
        unwrittenBytes += blocks.limit();
        appendedBytes += blocks.limit();
        dueNs = length == 0 || replication != null ? Long.MAX_VALUE : time.elapsedNs() + SEAL_NS;
        batchStart = end;
        if (batch.last) {
            roll();
        }
        position = batchStart + BatchHeader.BYTES;
        if (replication != null) {
            replicate(batch, replication);
        }
        return batch;
    }

    /** Not done in a roll, since a reader may append between finding a record in a mirror and copying it. */
    private void freeOldMirrors() {
        int firstUnwritten = closed.isEmpty() ? segment : closed.getFirst().segment;
        while (mirrors.size() >= MIRRORS && segment - mirrors.size() + 1 < firstUnwritten) {
            freeMirrors.push(mirrors.remove(0));
        }
    }

    private void roll() {
        mirror = freeMirrors.isEmpty() ? geometry.allocateBlocks(geometry.segmentBytes()) : freeMirrors.pop();
        mirrors.add(mirror);
        segment++;
        batchStart = 0;
    }

    void close() throws IOException {
        writer.close();
    }
}
