package io.lanner.store;

import java.nio.ByteBuffer;

/**
 * The store's sizes. The first three are part of the format. Only tests use others than {@link #STANDARD}: tiny ones
 * make rolls, evictions, checkpoints and compactions come every few messages.
 *
 * @param blockBytes batches start on multiples of this, so that no write touches a block of an earlier batch
 * @param cacheBytes the budget for each of clean pages, dirty pages and records read back from disk
 */
public record Geometry(int blockBytes, int segmentBytes, int pageBytes, int cacheBytes) {
    public static final Geometry STANDARD = new Geometry(4 << 10, 8 << 20, 16 << 10, 8 << 20);

    /** The log between two checkpoints, which is what a restart replays. */
    long checkpointBytes() {
        return 4L * segmentBytes;
    }

    int roundToBlock(int bytes) {
        return (bytes + blockBytes - 1) / blockBytes * blockBytes;
    }

    /** Zeroed, and fit for {@link Disk.Access#BLOCKS}. */
    ByteBuffer allocateBlocks(int bytes) {
        return ByteBuffer.allocateDirect(bytes + blockBytes)
                .alignedSlice(blockBytes)
                .slice(0, bytes);
    }
}
