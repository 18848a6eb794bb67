package io.lanner;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.PreparedTransaction;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Request.Decide.Decision;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/**
 * A queue manager's part in external transactions, as MSMQ has under the DTC. Enlist it with a coordinator, and pass its
 * {@link #transaction()} to sends and receives. {@code lanner-jta} does both for JTA.
 *
 * <p>Until it is prepared, a branch lives in its {@link QueueManager} object, like any transaction. From then on it lives on
 * the queue manager's disk, and any connection can end it.
 */
public final class QueueXaResource implements XAResource {
    private final QueueManager manager;
    private final ActiveBranches branches;
    private final Set<BranchId> suspended = new HashSet<>();
    private @Nullable OpenTransaction adopted;

    private @Nullable BranchId current;
    private @Nullable OpenTransaction working;
    private volatile Map.@Nullable Entry<BranchId, OpenTransaction> prepared;
    private int timeoutSeconds;

    QueueXaResource(QueueManager manager, @Nullable OpenTransaction adopted) {
        this.manager = manager;
        this.branches = manager.branches;
        this.adopted = adopted;
    }

    /** That of the branch between {@link #start} and {@link #end}. Only the coordinator can commit or abort it. */
    public synchronized Transaction transaction() {
        if (working == null) {
            throw new MessageQueueException(
                    ErrorCode.TRANSACTION_USAGE, "this resource is in no external transaction; enlist it first");
        }
        return working;
    }

    @Override
    public synchronized void start(Xid xid, int flags) throws XAException {
        BranchId id = BranchId.of(xid);
        require(
                flags == TMNOFLAGS || flags == TMJOIN || flags == TMRESUME,
                XAException.XAER_INVAL,
                "those are no flags for a start");
        require(current == null, XAException.XAER_PROTO, "this resource is at work on another branch");
        if (flags == TMNOFLAGS) {
            OpenTransaction transaction = adopted == null ? new OpenTransaction(manager) : adopted;
            require(
                    branches.add(id, new ActiveBranches.Branch(transaction, timeoutSeconds)),
                    XAException.XAER_DUPID,
                    "that Xid is in use");
            transaction.setControl(
                    adopted == null ? OpenTransaction.Control.COORDINATOR : OpenTransaction.Control.LENT);

            adopted = null;
        }
        ActiveBranches.Branch branch = active(id);
        require(
                flags != TMRESUME || suspended.contains(id),
                XAException.XAER_PROTO,
                "that branch is not suspended here");
        checkNotRolledBack(branch);
        if (!suspended.remove(id)) {
            branch.associations.incrementAndGet();
        }
        current = id;
        working = branch.transaction;
    }

    @Override
    public synchronized void end(Xid xid, int flags) throws XAException {
        BranchId id = BranchId.of(xid);
        require(
                flags == TMSUCCESS || flags == TMFAIL || flags == TMSUSPEND,
                XAException.XAER_INVAL,
                "those are no flags for an end");
        boolean associated = leave(id);
        ActiveBranches.Branch branch = active(id);
        require(associated, XAException.XAER_PROTO, "this resource is not at work on that branch");
        if (flags == TMSUSPEND) {
            suspended.add(id);
        } else {
            branch.associations.decrementAndGet();
        }
        if (flags == TMFAIL) {
            branch.transaction.abortIfPending();
        } else {
            checkNotRolledBack(branch);
        }
    }

    private synchronized boolean leave(BranchId id) {
        if (!id.equals(current)) {
            return suspended.remove(id);
        }
        current = null;
        working = null;
        return true;
    }

    @Override
    public int prepare(Xid xid) throws XAException {
        BranchId id = BranchId.of(xid);
        OpenTransaction transaction = take(id);
        try {
            if (!transaction.prepare(id.toString())) {
                return XA_RDONLY;
            }
        } catch (RuntimeException e) {
            throw refusal(e);
        }
        prepared = Map.entry(id, transaction);
        return XA_OK;
    }

    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        BranchId id = BranchId.of(xid);
        if (!onePhase) {
            require(branches.find(id) == null, XAException.XAER_PROTO, "that branch has not been prepared");
            decide(id, Decision.COMMIT);
            return;
        }
        OpenTransaction transaction = take(id);
        try {
            transaction.commitForCoordinator();
        } catch (RuntimeException e) {
            throw refusal(e);
        }
    }

    @Override
    public void rollback(Xid xid) throws XAException {
        BranchId id = BranchId.of(xid);
        leave(id);
        ActiveBranches.Branch branch = branches.remove(id);
        if (branch == null) {
            decide(id, Decision.ROLLBACK);
        } else {
            branch.transaction.abortIfPending();
        }
    }

    @Override
    public void forget(Xid xid) throws XAException {
        call(BranchId.of(xid), Decision.FORGET);
    }

    /** Gives all at the start of a scan, those that an administrator has decided too. */
    @Override
    public Xid[] recover(int flags) throws XAException {
        require((flags & ~(TMSTARTRSCAN | TMENDRSCAN)) == 0, XAException.XAER_INVAL, "those are no flags for a scan");
        try {
            List<PreparedTransaction> found =
                    (flags & TMSTARTRSCAN) == 0 ? List.of() : manager.prepared().list();
            return found.stream()
                    .flatMap(each -> BranchId.parse(each.xid()).stream())
                    .toArray(Xid[]::new);
        } catch (MessageQueueException e) {
            throw failure(XAException.XAER_RMFAIL, e);
        }
    }

    /** True for those of one {@link QueueManager} object, which alone can join each other's branches. */
    @Override
    public boolean isSameRM(XAResource other) {
        return other instanceof QueueXaResource resource && resource.manager.equals(manager);
    }

    @Override
    public synchronized int getTransactionTimeout() {
        return timeoutSeconds;
    }

    /** A branch that is started afterwards is rolled back if it is not prepared in time. Zero, the default, is no limit. */
    @Override
    public synchronized boolean setTransactionTimeout(int seconds) throws XAException {
        require(seconds >= 0, XAException.XAER_INVAL, "a timeout cannot be negative");
        timeoutSeconds = seconds;
        return true;
    }

    /** Ends its life as an active branch. */
    private OpenTransaction take(BranchId id) throws XAException {
        ActiveBranches.Branch branch = active(id);
        require(
                branch.associations.get() == 0 || branch.transaction.status() != Transaction.Status.PENDING,
                XAException.XAER_PROTO,
                "work on that branch has not been ended");
        branches.remove(id);
        checkNotRolledBack(branch);
        return branch.transaction;
    }

    private Reply call(BranchId id, Decision decision) throws XAException {
        try {
            return manager.session.call(new Request.Decide(id.toString(), decision), Reply.class);
        } catch (MessageQueueException e) {
            throw failure(
                    switch (e.code()) {
                        case NOT_FOUND -> XAException.XAER_NOTA;
                        case TRANSACTION_USAGE -> XAException.XAER_PROTO;
                        default -> XAException.XAER_RMFAIL;
                    },
                    e);
        }
    }

    private void decide(BranchId id, Decision decision) throws XAException {
        Reply reply = call(id, decision);
        boolean committed = reply instanceof Reply.Text forced
                ? forced.text().equals(PreparedTransaction.State.FORCED_COMMIT.name())
                : decision == Decision.COMMIT;
        Map.Entry<BranchId, OpenTransaction> own = prepared;
        if (own != null && own.getKey().equals(id)) {
            own.getValue().onDecided(committed ? Transaction.Status.COMMITTED : Transaction.Status.ABORTED);
            prepared = null;
        }
        require(
                committed == (decision == Decision.COMMIT),
                committed ? XAException.XA_HEURCOM : XAException.XA_HEURRB,
                "an administrator has decided that branch the other way");
        if (reply instanceof Reply.Text) {
            // The two agree. Told of that as a heuristic, Narayana would not always have it forgotten.
            call(id, Decision.FORGET);
        }
    }

    private ActiveBranches.Branch active(BranchId id) throws XAException {
        ActiveBranches.Branch branch = branches.find(id);
        if (branch == null) {
            throw failure(XAException.XAER_NOTA, "no active branch has that Xid");
        }
        return branch;
    }

    private static void checkNotRolledBack(ActiveBranches.Branch branch) throws XAException {
        require(
                branch.transaction.status() == Transaction.Status.PENDING,
                branch.timedOut ? XAException.XA_RBTIMEOUT : XAException.XA_RBROLLBACK,
                branch.timedOut ? "that branch has timed out" : "that branch has been rolled back");
    }

    /** A commit or a prepare that is refused has been rolled back. */
    private static XAException refusal(RuntimeException cause) {
        boolean unknown = cause instanceof MessageQueueException known
                && known.outcome() == MessageQueueException.Outcome.UNKNOWN;
        return failure(unknown ? XAException.XAER_RMFAIL : XAException.XA_RBROLLBACK, cause);
    }

    private static void require(boolean condition, int code, String message) throws XAException {
        if (!condition) {
            throw failure(code, message);
        }
    }

    private static XAException failure(int code, RuntimeException cause) {
        XAException failure = failure(code, String.valueOf(cause.getMessage()));
        failure.initCause(cause);
        return failure;
    }

    private static XAException failure(int code, String message) {
        XAException failure = new XAException(message);
        failure.errorCode = code;
        return failure;
    }
}
