package io.lanner.cluster;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.Consensus.Clerk;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.raftlog.RaftLog;
import org.apache.ratis.statemachine.TransactionContext;
import org.apache.ratis.statemachine.impl.SingleFileSnapshotInfo;

/**
 * The state machine. Its whole state is the agreed version, and the clerk keeps the directory. It waits for the clerk at
 * each step, so what is applied has been learnt.
 */
final class AgreedVersion extends SnapshotMachine {
    private static final Message AGREED = Message.valueOf("agreed");
    private static final Message SKIPPED = Message.valueOf("skipped");

    /** After a snapshot has failed, Ratis would ask again at every entry. */
    private static final int RETRY_ENTRIES = 16;

    private final Clerk clerk;
    private volatile long version;
    private long noSnapshotBefore;

    AgreedVersion(long since, Clerk clerk, RaftFiles files, Halt halt) {
        super(files, halt);
        this.version = since;
        this.clerk = clerk;
    }

    static boolean isAgreed(Message reply) {
        return reply.getContent().equals(AGREED.getContent());
    }

    @Override
    public CompletableFuture<Message> applyTransaction(TransactionContext transaction) {
        LogEntryProto logged = transaction.getLogEntry();
        try {
            Entry entry =
                    Entry.decode(logged.getStateMachineLogEntry().getLogData().asReadOnlyByteBuffer());
            // After a halt the version may be behind, and would skip what the others agree.
            checkNotHalted();
            boolean follows = entry.from() == version;
            if (follows) {
                learnAmendment(entry.amendment());
                version = entry.to();
            }
            updateLastAppliedTermIndex(logged.getTerm(), logged.getIndex());
            return CompletableFuture.completedFuture(follows ? AGREED : SKIPPED);
        } catch (RuntimeException e) {
            halt.fail("Cannot learn an agreed amendment", e);
            return CompletableFuture.failedFuture(e);
        }
    }

    private void learnAmendment(Bytes amendment) {
        checkNotHalted();
        halt.await(clerk.learn(amendment));
    }

    private void checkNotHalted() {
        if (halt.isSet()) {
            throw new IllegalStateException("The seat has stopped");
        }
    }

    @Override
    public long takeSnapshot() {
        TermIndex last = getLastAppliedTermIndex();
        if (halt.isSet() || last.getIndex() < noSnapshotBefore) {
            return RaftLog.INVALID_LOG_INDEX;
        }
        try {
            List<Bytes> pages = halt.await(clerk.copy(version));
            return saveSnapshot(last, version, pages) ? last.getIndex() : RaftLog.INVALID_LOG_INDEX;
        } catch (IOException | RuntimeException e) {
            // Nothing is purged, so nothing is lost. If the disk is at fault, the log will report it.
            noSnapshotBefore = last.getIndex() + RETRY_ENTRIES;
            return RaftLog.INVALID_LOG_INDEX;
        }
    }

    @Override
    void learn(SingleFileSnapshotInfo snapshot) throws IOException {
        version = Snapshots.read(snapshot, this::learnAmendment);
    }
}
