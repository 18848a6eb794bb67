package io.lanner.cluster;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.util.UUID;
import org.apache.ratis.server.raftlog.RaftLog;
import org.jspecify.annotations.Nullable;

/**
 * Where a store stands in its group's log. It is the mark in a replica's checkpoint.
 *
 * @param index of the last Raft entry that it has seen
 * @param run the one that was opened last
 * @param batches how many of that run it holds
 */
record Place(UUID group, long index, long run, long batches) {
    static final long NO_RUN = 0;

    static Place origin(UUID group) {
        return new Place(group, RaftLog.INVALID_LOG_INDEX, NO_RUN, 0);
    }

    static Place of(Bytes mark) {
        Decoder in = new Decoder(mark);
        return new Place(in.getUuid(), in.getLong(), in.getLong(), in.getLong());
    }

    Bytes toMark() {
        return new Encoder(40)
                .putUuid(group)
                .putLong(index)
                .putLong(run)
                .putLong(batches)
                .bytes();
    }

    /**
     * An engine makes each batch on the strength of all its earlier ones. So one counts only if they have, and no other run was opened
     * since.
     */
    boolean isFollowedBy(Batch batch) {
        return batch.run() == run && batch.number() == batches + 1;
    }

    Place after(long entry, @Nullable Batch batch) {
        return batch != null && (batch.opensRun() || isFollowedBy(batch))
                ? new Place(group, entry, batch.run(), batch.number())
                : new Place(group, entry, run, batches);
    }
}
