package io.lanner.cluster;

import io.lanner.store.DamageException;
import io.lanner.store.FileDisk;
import java.io.Closeable;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.Comparator;
import java.util.List;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.apache.ratis.server.raftlog.RaftLog;
import org.jspecify.annotations.Nullable;

/** Keeps a replica's store up to date while it does not lead: by the log, or where that does not reach back far enough, by a copy. */
final class Keeper implements Closeable {
    /** So that a long way to catch up does not keep the replica from all else. */
    private static final long TURN_NS = 100_000_000;

    private static final long RETRY_NS = 1_000_000_000;

    private final System.Logger log = System.getLogger(Replica.class.getName());
    private final ReplicaFiles files;
    private final Charter charter;
    private final Wires wires;
    private final Roll roll;
    private volatile @Nullable Follower follower;
    private volatile @Nullable Copying copying;
    private volatile long checkpoint = Report.NO_STORE;
    private volatile String problem = "";
    private boolean wantsCopy;
    private long nextCopyNs = System.nanoTime();
    private int copies;

    Keeper(ReplicaFiles files, Charter charter, Wires wires, Roll roll) {
        this.files = files;
        this.charter = charter;
        this.wires = wires;
        this.roll = roll;
    }

    /** Null while the store is unusable, or the leader's engine has it. */
    @Nullable
    Follower follower() {
        return follower;
    }

    boolean wantsCopy() {
        return wantsCopy;
    }

    /** The last entry that the store would keep through a crash. */
    long checkpoint() {
        return checkpoint;
    }

    void onCheckpoint(long index) {
        checkpoint = index;
    }

    String note() {
        Copying under = copying;
        return under == null ? problem : under.progress();
    }

    /** Says whether it has caught up. */
    boolean step(RaftNode node, AgreedBatches agreed) throws IOException {
        if (wantsCopy) {
            copy(agreed.snapshotIndex());
            return false;
        }
        try {
            Follower open = follower == null ? open(agreed) : follower;
            follower = open;
            return open != null && catchUp(open, node.division.getRaftLog(), agreed);
        } catch (DamageException | IllegalStateException e) {
            log.log(Level.ERROR, "This replica's store is unsound, and gives way to a copy: " + e.getMessage(), e);
            wantCopy();
            return false;
        }
    }

    private @Nullable Follower open(AgreedBatches agreed) throws IOException {
        if (!files.hasStore()
                && charter.beganEmpty()
                && charter.founders().contains(roll.self)
                && agreed.snapshotIndex() == RaftLog.INVALID_LOG_INDEX) {
            Follower.seed(new FileDisk(files.beginIncoming()), charter);
            files.finishIncoming();
        }
        wantsCopy = !files.hasStore();
        return wantsCopy ? null : Follower.open(files.store(), charter, this::onCheckpoint);
    }

    private boolean catchUp(Follower open, RaftLog raftLog, AgreedBatches agreed) throws IOException {
        long last = agreed.lastIndex(); // Read first: it passes a snapshot only once that shows.
        boolean reaches = open.place().index() >= agreed.snapshotIndex();
        for (long startNs = System.nanoTime();
                reaches && open.place().index() < last && System.nanoTime() - startNs < TURN_NS; ) {
            LogEntryProto entry = entryAt(raftLog, open.place().index() + 1, agreed);
            if (entry == null) {
                return false;
            }
            open.apply(entry);
        }
        if (!reaches) {
            log.log(Level.INFO, "The log no longer reaches back to this replica's store");
            wantCopy();
            return false;
        }
        open.step();
        return open.place().index() >= last;
    }

    /** Null if a snapshot of the leader's has just overtaken it. */
    private static @Nullable LogEntryProto entryAt(RaftLog raftLog, long index, AgreedBatches agreed)
            throws IOException {
        try {
            return raftLog.get(index);
        } catch (IOException e) {
            if (raftLog.getSnapshotIndex() >= index || agreed.snapshotIndex() >= index) {
                return null;
            }
            throw e;
        }
    }

    private void wantCopy() throws IOException {
        Follower old = follower;
        follower = null;
        checkpoint = Report.NO_STORE;
        wantsCopy = true;
        if (old != null) {
            old.close();
        }
    }

    private void copy(long fromIndex) {
        Copying under = copying;
        if (under == null && System.nanoTime() - nextCopyNs >= 0) {
            begin(fromIndex);
        } else if (under != null && under.done.isDone()) {
            String failure = under.done
                    .handle((nothing, thrown) -> thrown == null ? "" : thrown.getMessage())
                    .join();
            if (failure.isEmpty() || !failure.equals(problem)) {
                log.log(
                        failure.isEmpty() ? Level.INFO : Level.WARNING,
                        failure.isEmpty() ? "Copied " + under.progress() : "This replica " + failure);
            }
            problem = failure;
            wantsCopy = !failure.isEmpty();
            nextCopyNs = System.nanoTime() + RETRY_NS;
            copying = null;
        }
    }

    /** From a follower first, to spare the leader; and after a failure from the next. */
    private void begin(long fromIndex) {
        List<Report> sources = roll.reports().stream()
                .filter(report -> report.hasStore() && report.applied() >= fromIndex)
                .sorted(Comparator.comparing(Report::leads))
                .toList();
        if (sources.isEmpty()) {
            problem = "no replica that has the data answers";
            return;
        }
        copies = problem.startsWith("cannot") ? copies + 1 : 0;
        Copying started = new Copying(
                files, wires, sources.get(copies % sources.size()).fellow().address());
        copying = started;
        started.start();
    }

    /** Closes the store with all that it has applied in a checkpoint. The next step opens it again. */
    void release() throws IOException {
        Follower open = follower;
        follower = null;
        if (open != null) {
            open.settleAndClose();
        }
    }

    /** Close the wires first. */
    @Override
    public void close() throws IOException {
        Copying under = copying;
        if (under != null) {
            under.awaitEnd();
        }
        Follower open = follower;
        follower = null;
        if (open != null) {
            open.close();
        }
    }
}
