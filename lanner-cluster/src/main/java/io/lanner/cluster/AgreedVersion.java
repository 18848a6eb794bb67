package io.lanner.cluster;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.Consensus.Clerk;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.protocol.Message;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.raftlog.RaftLog;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.statemachine.StateMachineStorage;
import org.apache.ratis.statemachine.TransactionContext;
import org.apache.ratis.statemachine.impl.BaseStateMachine;
import org.apache.ratis.statemachine.impl.SingleFileSnapshotInfo;
import org.apache.ratis.util.LifeCycle;
import org.jspecify.annotations.Nullable;

/**
 * The state machine. Its whole state is the agreed version, and the clerk keeps the directory. It waits for the clerk at
 * each step, so what is applied has been learnt. Once running it halts the seat rather than throw, since Ratis spins for
 * ever if this throws while it is closing.
 */
final class AgreedVersion extends BaseStateMachine {
    private static final Message AGREED = Message.valueOf("agreed");
    private static final Message SKIPPED = Message.valueOf("skipped");

    /** After a snapshot has failed, Ratis would ask again at every entry. */
    private static final int RETRY_ENTRIES = 16;

    private final Clerk clerk;
    private final CouncilFiles files;
    private final Halt halt;
    private final Snapshots snapshots;
    private volatile long version;
    private volatile boolean paused;
    private long noSnapshotBefore;

    AgreedVersion(long since, Clerk clerk, CouncilFiles files, Halt halt) {
        this.version = since;
        this.clerk = clerk;
        this.files = files;
        this.halt = halt;
        this.snapshots = new Snapshots(files.snapshots());
    }

    static boolean isAgreed(Message reply) {
        return reply.getContent().equals(AGREED.getContent());
    }

    @Override
    public void initialize(RaftServer server, RaftGroupId group, RaftStorage storage) throws IOException {
        super.initialize(server, group, storage);
        snapshots.init(storage);
        files.syncLayout();
        SingleFileSnapshotInfo latest = snapshots.findLatest();
        if (files.firstLogIndex() > (latest == null ? 0 : latest.getIndex() + 1)) {
            throw new IOException("The snapshot from which the log goes on is missing");
        }
        if (latest != null) {
            load(latest);
        }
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
                learn(entry.amendment());
                version = entry.to();
            }
            updateLastAppliedTermIndex(logged.getTerm(), logged.getIndex());
            return CompletableFuture.completedFuture(follows ? AGREED : SKIPPED);
        } catch (RuntimeException e) {
            halt.fail("Cannot learn an agreed amendment", e);
            return CompletableFuture.failedFuture(e);
        }
    }

    private void learn(Bytes amendment) {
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
            synchronized (snapshots) {
                if (paused) {
                    return RaftLog.INVALID_LOG_INDEX;
                }
                snapshots.write(last, version, pages);
            }
            return last.getIndex();
        } catch (IOException | RuntimeException e) {
            // Nothing is purged, so nothing is lost. If the disk is at fault, the log will report it.
            noSnapshotBefore = last.getIndex() + RETRY_ENTRIES;
            return RaftLog.INVALID_LOG_INDEX;
        }
    }

    /** A snapshot has come from the leader, and Ratis is about to put it in place of those that are here. */
    @Override
    public void pause() {
        synchronized (snapshots) {
            paused = true;
        }
        try {
            files.syncIncoming();
        } catch (IOException e) {
            halt.fail("Cannot keep a snapshot in " + files.root(), e);
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void reinitialize() throws IOException {
        SingleFileSnapshotInfo installed = snapshots.findLatest();
        if (installed == null) {
            // Ratis could not reach the end of its log without it, and so has to close itself.
            throw new IOException("The leader's snapshot is missing");
        }
        try {
            files.syncLayout();
            load(installed);
        } catch (IOException | RuntimeException e) {
            halt.fail("Cannot learn the leader's snapshot in " + files.root(), e);
        }
        paused = false;
    }

    private void load(SingleFileSnapshotInfo snapshot) throws IOException {
        version = Snapshots.read(snapshot, this::learn);
        setLastAppliedTermIndex(snapshot.getTermIndex());
    }

    @Override
    public LifeCycle.State getLifeCycleState() {
        return paused ? LifeCycle.State.PAUSED : LifeCycle.State.RUNNING;
    }

    @Override
    public StateMachineStorage getStateMachineStorage() {
        return snapshots;
    }

    @Override
    public void notifyLogFailed(Throwable cause, @Nullable LogEntryProto entry) {
        halt.fail("Cannot write the council's log in " + files.root(), cause);
    }
}
