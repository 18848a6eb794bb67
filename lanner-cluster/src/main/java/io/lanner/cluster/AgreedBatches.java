package io.lanner.cluster;

import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.raftlog.RaftLog;
import org.apache.ratis.statemachine.SnapshotInfo;
import org.apache.ratis.statemachine.TransactionContext;
import org.apache.ratis.statemachine.impl.SingleFileSnapshotInfo;
import org.jspecify.annotations.Nullable;

/**
 * A replica's state machine, which only notes what is agreed. A {@link Follower} reads it from the log at its own pace, and the leader's
 * engine has it already.
 *
 * <p>So a snapshot is empty: it says where the log begins. A replica whose store lies before that gets a {@link Copying}, and can keep new
 * entries all the while.
 */
final class AgreedBatches extends SnapshotMachine {
    private static final CompletableFuture<Message> NOTED = CompletableFuture.completedFuture(Message.EMPTY);

    final Retention retention = new Retention();

    /** Set before that engine's first entry is submitted. */
    volatile @Nullable Reign reign;

    AgreedBatches(RaftFiles files, Halt halt) {
        super(files, halt);
    }

    long lastIndex() {
        TermIndex last = getLastAppliedTermIndex();
        return last == null ? RaftLog.INVALID_LOG_INDEX : last.getIndex();
    }

    /** Entries up to here may be gone. Worse, those that a snapshot of the leader's has overtaken may be ones that were never agreed. */
    long snapshotIndex() {
        SnapshotInfo latest = getLatestSnapshot();
        return latest == null ? RaftLog.INVALID_LOG_INDEX : latest.getIndex();
    }

    @Override
    public CompletableFuture<Message> applyTransaction(TransactionContext transaction) {
        LogEntryProto entry = transaction.getLogEntry();
        updateLastAppliedTermIndex(entry.getTerm(), entry.getIndex());
        Reign current = reign;
        if (current != null) {
            current.onAgreed(entry);
        }
        retention.onAgreed(entry);
        return NOTED;
    }

    @Override
    public void notifyNotLeader(Collection<TransactionContext> pending) {
        endReign();
    }

    @Override
    public void notifyLogFailed(Throwable cause, @Nullable LogEntryProto entry) {
        super.notifyLogFailed(cause, entry);
        endReign();
    }

    private void endReign() {
        Reign current = reign;
        if (current != null) {
            current.end();
        }
    }

    @Override
    void learn(SingleFileSnapshotInfo snapshot) {}
}
