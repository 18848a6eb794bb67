package io.lanner.cluster;

import java.nio.ByteBuffer;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.jspecify.annotations.Nullable;

/**
 * A replica's Raft entry: one group commit of the leader's store.
 *
 * <pre>
 * run (8)   number in the run (8)   the store's entries
 * </pre>
 *
 * @param run the random id of the engine that made it
 * @param number 0 for the empty one with which a run opens
 */
record Batch(long run, long number, ByteBuffer entries) {
    private static final int HEADER_BYTES = 2 * Long.BYTES;

    /** Null for one of Ratis's own. */
    static @Nullable Batch in(LogEntryProto entry) {
        if (!entry.hasStateMachineLogEntry()) {
            return null;
        }
        ByteBuffer bytes = entry.getStateMachineLogEntry().getLogData().asReadOnlyByteBuffer();
        return new Batch(bytes.getLong(), bytes.getLong(), bytes.slice());
    }

    boolean opensRun() {
        return number == 0;
    }

    byte[] encode() {
        return ByteBuffer.allocate(HEADER_BYTES + entries.remaining())
                .putLong(run)
                .putLong(number)
                .put(entries.duplicate())
                .array();
    }
}
