package io.lanner.cluster;

import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.server.protocol.TermIndex;
import org.jspecify.annotations.Nullable;

/**
 * Says how much of the Raft log can go. It is kept back to this replica's checkpoint; and within a limit, back to the replica that is
 * furthest behind, which would otherwise need a copy of the whole store. Thread-safe.
 */
final class Retention {
    static final long MOST_BYTES_FOR_OTHERS = 512L << 20;

    private static final long STRIDE_BYTES = 8 << 20;

    /** Ratis keeps an object for each entry, so small ones are limited by their number too. */
    private static final int ENTRY_WEIGHT = 2048;

    private record Milestone(TermIndex entry, long bytes) {}

    private final Deque<Milestone> milestones = new ArrayDeque<>();
    private long bytes;
    private long nextBytes = STRIDE_BYTES;

    synchronized void onAgreed(LogEntryProto entry) {
        bytes += entry.getSerializedSize() + ENTRY_WEIGHT;
        if (bytes >= nextBytes) {
            nextBytes = bytes + STRIDE_BYTES;
            milestones.add(new Milestone(TermIndex.valueOf(entry), bytes));
        }
    }

    /** The last entry that can go, if that is further on than at the last call. */
    synchronized @Nullable TermIndex advance(long checkpoint, long slowest, long bytesForOthers) {
        TermIndex last = null;
        while (!milestones.isEmpty()) {
            Milestone next = milestones.element();
            if (next.entry().getIndex() > checkpoint
                    || (next.entry().getIndex() > slowest && bytes - next.bytes() < bytesForOthers)) {
                break;
            }
            last = milestones.remove().entry();
        }
        return last;
    }
}
