package io.lanner.store;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Makes batches durable, one at a time and in order. Used by one thread at a time. */
final class LogWriter {
    private final Disk disk;
    private final DiskSpace space;
    private final Time time;
    private final long salt;
    private final long epoch;
    private DiskFile file;
    private long fileBytes;
    private int previous;

    LogWriter(Disk disk, DiskSpace space, Time time, long salt, long epoch, LogPoint start) throws IOException {
        this.disk = disk;
        this.space = space;
        this.time = time;
        this.salt = salt;
        this.epoch = epoch;
        this.previous = start.previous();
        this.file = disk.open(FileNames.segment(start.segment()), Disk.Access.BLOCKS);
        this.fileBytes = file.size();
    }

    void write(Log.Batch batch) throws IOException {
        if (!batch.last) {
            writeAndSync(batch);
            return;
        }
        // The next segment exists before the batch that points to it, so a missing one is always damage.
        DiskFile finished = file;
        DiskFile next = space.newSegment(FileNames.segment(batch.segment + 1));
        try (finished) {
            disk.syncDirectory();
            writeAndSync(batch);
        } finally {
            file = next;
        }
        fileBytes = file.size();
        space.measure();
    }

    private void writeAndSync(Log.Batch batch) throws IOException {
        ByteBuffer blocks = batch.blocks;
        int padding = BatchHeader.BYTES + batch.length;
        blocks.put(padding, space.zeros(), 0, blocks.limit() - padding);
        int payloadChecksum = Checksums.of(blocks, BatchHeader.BYTES, batch.length);
        previous = new BatchHeader(
                        batch.segment, batch.offset, batch.length, payloadChecksum, previous, batch.last, epoch)
                .write(blocks, 0, salt);
        batch.checksum = previous;

        long startNs = time.elapsedNs();
        space.insistOnWriting(file, blocks, batch.offset);
        long end = batch.offset + (long) blocks.limit();
        if (end > fileBytes) {
            fileBytes = end;
            extendAheadOf(batch);
        }
        try {
            file.sync();
        } catch (IOException e) {
            disown(batch, e);
            throw new IOException("a sync of " + FileNames.segment(batch.segment) + " failed: " + e.getMessage(), e);
        }
        batch.tookNs = time.elapsedNs() - startNs;
    }

    /** A sync that grows the file costs twice as much, so small batches grow it for their successors. */
    private void extendAheadOf(Log.Batch batch) throws IOException {
        ByteBuffer zeros = space.zeros();
        if (!batch.last && batch.blocks.limit() <= zeros.limit() / 8) {
            int bytes = Math.min(zeros.limit(), batch.roomAfter);
            space.insistOnWriting(file, zeros.limit(bytes), fileBytes);
            fileBytes += bytes;
        }
    }

    /** After a failed sync the cache may still show the batch to the next start, though the disk never got it. */
    private void disown(Log.Batch batch, IOException failure) {
        try {
            ByteBuffer zeros = space.zeros();
            file.write(zeros.limit(Math.min(zeros.limit(), batch.blocks.limit())), batch.offset);
        } catch (IOException e) {
            failure.addSuppressed(e);
        }
    }

    void close() throws IOException {
        file.close();
    }
}
