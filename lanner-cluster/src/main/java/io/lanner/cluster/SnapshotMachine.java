package io.lanner.cluster;

import io.lanner.core.wire.Bytes;
import java.io.IOException;
import java.util.List;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.server.storage.RaftStorage;
import org.apache.ratis.statemachine.SnapshotInfo;
import org.apache.ratis.statemachine.SnapshotRetentionPolicy;
import org.apache.ratis.statemachine.StateMachineStorage;
import org.apache.ratis.statemachine.impl.BaseStateMachine;
import org.apache.ratis.statemachine.impl.SingleFileSnapshotInfo;
import org.apache.ratis.util.LifeCycle;
import org.jspecify.annotations.Nullable;

/**
 * What each state machine here does about snapshots. Once running it halts rather than throw, since Ratis spins for ever if this throws
 * while it is closing.
 */
abstract class SnapshotMachine extends BaseStateMachine {
    final RaftFiles files;
    final Halt halt;

    private final Snapshots snapshots;
    private volatile boolean paused;

    SnapshotMachine(RaftFiles files, Halt halt) {
        this.files = files;
        this.halt = halt;
        this.snapshots = new Snapshots(files.snapshots());
    }

    /** Takes in one of its own after a restart, or the leader's. */
    abstract void learn(SingleFileSnapshotInfo snapshot) throws IOException;

    /** False if the leader's is being put in its place. */
    final boolean saveSnapshot(TermIndex last, long version, List<Bytes> pages) throws IOException {
        synchronized (snapshots) {
            SnapshotInfo latest = getLatestSnapshot();
            boolean newest = !paused && (latest == null || latest.getIndex() <= last.getIndex());
            if (newest) {
                snapshots.write(last, version, pages);
                snapshots.cleanupOldSnapshots(new SnapshotRetentionPolicy() {
                    @Override
                    public int getNumSnapshotsRetained() {
                        return Tuning.SNAPSHOTS_KEPT;
                    }
                });
            }
            return newest;
        }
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
        learn(snapshot);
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
        halt.fail("Cannot write the Raft log in " + files.root(), cause);
    }
}
