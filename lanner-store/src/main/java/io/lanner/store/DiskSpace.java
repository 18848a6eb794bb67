package io.lanner.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The spare segments, and the judgement of whether the disk is full. Thread-safe.
 *
 * <p>A spare is a file whose blocks are already allocated, so a sync into it is about twice as fast. The last few are
 * the reserve: on a full disk the log goes on through them, recycling as it goes, so that receives and purges work.
 */
final class DiskSpace {
    /**
     * When another program fills the disk: two for sends that were accepted already, two for the growth of pages and
     * checkpoint, and two for the log to turn over in.
     */
    private static final int RESERVE_SEGMENTS = 6;

    private static final int TURNOVER_SEGMENTS = 2;
    private static final int MOST_SPARES = RESERVE_SEGMENTS + 8;

    /** Covers what has been accepted and not yet written when the disk is found full. */
    private static final int HEADROOM_SEGMENTS = 3;

    private static final int ATTEMPTS = 3;

    /** A write failed, and the disk was found full. */
    static final class OutOfSpaceException extends IOException {
        private static final long serialVersionUID = 1;

        OutOfSpaceException(IOException cause) {
            super(cause.getMessage(), cause);
        }
    }

    /** It may be asked more than once. */
    interface Content {
        void writeTo(DiskFile file) throws IOException;
    }

    private final Disk disk;
    private final Geometry geometry;
    private final ByteBuffer zeros;
    private final ArrayDeque<String> spares = new ArrayDeque<>();
    private final AtomicLong bodyBytes = new AtomicLong();
    private long lastSpare;
    private volatile long usableBytes;
    private volatile boolean full;

    DiskSpace(Disk disk, Geometry geometry) {
        this.disk = disk;
        this.geometry = geometry;
        this.zeros = geometry.allocateBlocks(geometry.roundToBlock(geometry.segmentBytes() / 32));
    }

    /** A run of zeroed blocks to write. */
    ByteBuffer zeros() {
        return zeros.duplicate();
    }

    /** Whether new messages should be refused. */
    boolean isFull() {
        return full;
    }

    /** Whether the log has only the segments left that it needs to turn over. */
    boolean isNearlyExhausted() {
        return full && spareBytes() <= (long) TURNOVER_SEGMENTS * geometry.segmentBytes();
    }

    long usableBytes() {
        return usableBytes;
    }

    /** What must be free for sends to be accepted. */
    synchronized long neededBytes() {
        return (long) (HEADROOM_SEGMENTS + RESERVE_SEGMENTS - spares.size()) * geometry.segmentBytes();
    }

    synchronized long spareBytes() {
        return (long) spares.size() * geometry.segmentBytes();
    }

    /** What the files of large bodies take. */
    long bodyBytes() {
        return bodyBytes.get();
    }

    void countBodyBytes(long more) {
        bodyBytes.addAndGet(more);
    }

    /** Returns the usable bytes. */
    long measure() throws IOException {
        long usable = disk.usableBytes();
        usableBytes = usable;
        full = usable < neededBytes();
        return usable;
    }

    /**
     * Runs a write that can be repeated, and tells lack of space from other failures. The exception's text varies with
     * the locale, so it measures; and as space may have come back by then, it tries again before it blames the disk.
     */
    <T> T attempt(Workers.Job<T> write) throws IOException {
        for (int attempts = 1; ; attempts++) {
            try {
                return write.run();
            } catch (IOException e) {
                if (measure() < geometry.segmentBytes()) {
                    throw new OutOfSpaceException(e);
                } else if (attempts == ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    /** Runs a write, giving up spares for as long as it fails for lack of space. Never pass it a sync. */
    <T> T insist(Workers.Job<T> write) throws IOException {
        while (true) {
            try {
                return attempt(write);
            } catch (OutOfSpaceException e) {
                String spare = poll(0);
                if (spare == null) {
                    throw e;
                }
                disk.delete(spare);
            }
        }
    }

    void insistOnWriting(DiskFile file, ByteBuffer bytes, long offset) throws IOException {
        insist(Workers.asJob(() -> file.write(bytes.duplicate(), offset)));
    }

    /** Replaces a small file in such a way that a crash leaves the old or the new. */
    void replace(String name, ByteBuffer content) throws IOException {
        String unfinished = name + FileNames.UNFINISHED;
        try (DiskFile file = insist(() -> disk.open(unfinished, Disk.Access.WRITE))) {
            file.truncate(0);
            insistOnWriting(file, content, 0);
            file.sync();
        }
        disk.rename(unfinished, name);
        disk.syncDirectory();
    }

    /** Opens a new log segment, on a spare if one can be had. */
    DiskFile newSegment(String name) throws IOException {
        String spare = poll(full ? 0 : RESERVE_SEGMENTS);
        if (spare != null) {
            disk.rename(spare, name);
        }
        return insist(() -> disk.open(name, Disk.Access.BLOCKS));
    }

    /** Takes in a spare found at start-up. Call it for all of them before anything is retired. */
    void adopt(String name) throws IOException {
        synchronized (this) {
            lastSpare = Math.max(lastSpare, FileNames.numberOf(FileNames.SPARE, name));
        }
        if (isWorthKeeping(name)) {
            add(name);
        } else {
            disk.delete(name);
        }
    }

    /** Recycles or deletes a log segment that nothing refers to any more. */
    void retire(String name) throws IOException {
        if (isWorthKeeping(name)) {
            String spare = newName();
            disk.rename(name, spare);
            add(spare);
        } else {
            disk.delete(name);
        }
    }

    /** Gives up any file that nothing refers to any more. */
    void discard(String name) throws IOException {
        if (name.startsWith(FileNames.LOG)) {
            retire(name);
            return;
        }
        try {
            countBodyBytes(name.startsWith(FileNames.BODY) ? -disk.size(name) : 0);
            disk.delete(name);
        } catch (NoSuchFileException lostEarlier) {
            // That was reported when the message was read.
        }
    }

    synchronized boolean lacksReserve() {
        return spares.size() < RESERVE_SEGMENTS && !full;
    }

    /** Adds one spare to the reserve, unless the disk fills meanwhile. */
    void growReserve() throws IOException {
        String name = newName();
        Content allZeros = file -> {
            for (int offset = 0; offset < geometry.segmentBytes(); offset += zeros.capacity()) {
                file.write(zeros(), offset);
            }
        };
        if (tryToCreate(name, Disk.Access.BLOCKS, allZeros)) {
            add(name);
        }
        measure();
    }

    /** Writes and syncs a file that can wait. If there is no space for it, leaves nothing and returns false. */
    boolean tryToCreate(String name, Disk.Access access, Content content) throws IOException {
        try (DiskFile file = attempt(() -> disk.open(name, access))) {
            attempt(Workers.asJob(() -> content.writeTo(file)));
            file.sync();
            return true;
        } catch (OutOfSpaceException e) {
            disk.delete(name);
            return false;
        }
    }

    private boolean isWorthKeeping(String name) throws IOException {
        return spareBytes() < (long) MOST_SPARES * geometry.segmentBytes()
                && disk.size(name) >= geometry.segmentBytes() * 3L / 4;
    }

    private synchronized String newName() {
        return FileNames.of(FileNames.SPARE, ++lastSpare);
    }

    private synchronized void add(String name) {
        spares.add(name);
    }

    private synchronized @Nullable String poll(int keep) {
        return spares.size() > keep ? spares.poll() : null;
    }
}
