package io.lanner.store;

import io.lanner.core.wire.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A large body on its way into its file. Its calls are for the engine thread, and return before the disk has done. */
public final class BodyWriter {
    /** Syncing as it goes keeps the last sync short, and the log's syncs from queueing behind a gigabyte. */
    private static final int PARTS_PER_SYNC = 32;

    /** A leader's store, which passes the body on to its followers, and sees to its file if it is discarded. */
    interface Witness {
        void onPart(long file, int part, Bytes bytes);

        void onDiscarded(long file);
    }

    final long fileId;
    private final Disk disk;
    private final DiskSpace space;
    private final Workers workers;
    private final @Nullable Witness witness;
    private int parts;

    /** Only the worker touches these two. */
    private @Nullable DiskFile file;

    private long writtenBytes;

    private volatile boolean outOfSpace;

    BodyWriter(long fileId, Disk disk, DiskSpace space, Workers workers, @Nullable Witness witness) {
        this.witness = witness;
        this.fileId = fileId;
        this.disk = disk;
        this.space = space;
        this.workers = workers;
    }

    /** Whether a part did not fit on the disk. The body is then of no use, and has to be discarded. */
    public boolean ranOutOfSpace() {
        return outOfSpace;
    }

    /** Writes a part. When {@code then} runs for the last one, the whole file is durable. */
    public void append(Bytes bytes, boolean last, Runnable then) {
        ByteBuffer copy = BodyFiles.unsealed(bytes);
        int part = parts++;
        if (witness != null) {
            witness.onPart(fileId, part, bytes);
        }
        workers.run(workers.bodies(), () -> write(part, copy, last), then);
    }

    /** Deletes a file that no record refers to. */
    public void discard() {
        if (witness != null) {
            witness.onDiscarded(fileId);
            workers.run(workers.bodies(), this::close, () -> {});
            return;
        }
        workers.run(
                workers.bodies(),
                () -> {
                    close();
                    disk.delete(BodyFiles.nameOf(fileId));
                    space.countBodyBytes(-writtenBytes);
                    space.measure();
                },
                () -> {});
    }

    private void write(int part, ByteBuffer bytes, boolean last) throws IOException {
        if (outOfSpace) {
            return;
        }
        DiskFile open;
        try {
            open = space.attempt(() -> {
                file = file == null ? disk.open(BodyFiles.nameOf(fileId), Disk.Access.WRITE) : file;
                file.write(BodyFiles.seal(fileId, part, bytes).rewind(), BodyFiles.offsetOf(part));
                return file;
            });
        } catch (DiskSpace.OutOfSpaceException e) {
            outOfSpace = true;
            return;
        }
        writtenBytes += bytes.limit();
        space.countBodyBytes(bytes.limit());
        space.measure();
        if (last || part % PARTS_PER_SYNC == PARTS_PER_SYNC - 1) {
            open.sync();
        }
        if (last) {
            close();
            disk.syncDirectory();
        }
    }

    private void close() throws IOException {
        if (file != null) {
            file.close();
            file = null;
        }
    }
}
