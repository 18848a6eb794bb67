package io.lanner;

import io.lanner.client.Call;
import io.lanner.client.Keys;
import io.lanner.client.Operations;
import io.lanner.client.Session;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Disposal;
import io.lanner.core.wire.Entry;
import io.lanner.core.wire.History;
import io.lanner.core.wire.Mark;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A client's transaction. It is locked only because a coordinator may abort it from another thread. */
final class OpenTransaction implements Transaction {

    /** Who ends it. One that is lent to a coordinator is still closed by its owner. */
    enum Control {
        OWN,
        LENT,
        COORDINATOR
    }

    final QueueManager manager;
    private final Session session;
    final long handle;
    private final Operations operations;
    private List<Runnable> lastTasks = List.of();
    private volatile Control control = Control.OWN;

    private boolean hasExpressSend;
    private boolean keepsLocks;
    private boolean owesRelease;
    private int lockGeneration = Session.NO_ORIGIN;
    private @Nullable CompletableFuture<Void> asyncCommit;
    private volatile @Nullable MessageQueueException commitFailure;
    private volatile Status status = Status.PENDING;

    OpenTransaction(QueueManager manager) {
        this(manager, true);
    }

    OpenTransaction(QueueManager manager, boolean together) {
        this.manager = manager;
        this.session = manager.session;
        this.handle = manager.outbound.newHandle();
        this.operations = new Operations(handle, together);
    }

    @Override
    public Status status() {
        return status;
    }

    synchronized MessageId send(String path, Message message) {
        makeRoom(1);
        Outbound.Ready ready = manager.outbound.ready(path, message, operations.number());
        hasExpressSend |= message.isExpress();
        return gather(ready);
    }

    /** Sends on a message that it has received, under the same id. */
    synchronized void sendAgain(String path, Message message, boolean asItsSender) {
        checkHolds(message.arrival());
        makeRoom(2);
        Outbound.Ready ready =
                manager.outbound.readyAgain(path, message, asItsSender, operations.number()); // First, as it may fail.
        operations.add(new Operation.Dispose(message.arrival().queue(), message.lookupId(), Disposal.FORWARD));
        gather(ready);
    }

    synchronized void restore(String path, Message message, Outbound.Stamp stamp, History history) {
        makeRoom(1);
        operations.add(new Operation.Restore(manager.outbound.readyAsItWas(path, message, stamp), history));
    }

    /** About how much its commit would carry now. */
    synchronized int gatheredBytes() {
        return operations.gatheredBytes();
    }

    private MessageId gather(Outbound.Ready ready) {
        operations.add(ready.send());
        return ready.id();
    }

    /** Takes over messages that were locked for it on the connection of that generation. */
    synchronized void hold(List<Operation> removals, int generation) {
        // After a lost connection these may be the very messages that it received before.
        if (status != Status.PENDING || (lockGeneration != Session.NO_ORIGIN && lockGeneration != generation)) {
            session.abort(new Request.Abort(0, removals, false), generation);
            throw new MessageQueueException(
                    ErrorCode.TRANSACTION_ABORTED,
                    abortIfPending()
                            ? "the connection was lost between two receives; run it again"
                            : "the transaction was rolled back during the receive; run it again");
        }
        lockGeneration = generation;
        removals.forEach(operations::add);
    }

    /** Changes what its commit does with a message that it has received. */
    synchronized void dispose(Message.Arrival held, Disposal disposal) {
        checkHolds(held);
        makeRoom(1);
        operations.add(new Operation.Dispose(held.queue(), held.delivery().lookupId(), disposal));
    }

    private void checkHolds(Message.Arrival arrival) {
        if (arrival.holder() != handle) {
            throw new MessageQueueException(
                    ErrorCode.TRANSACTION_USAGE, "that message was not received in this transaction");
        }
    }

    @Override
    public synchronized void advance(MessageQueue queue, String key, ProducerPosition from, ProducerPosition to) {
        queue.manager.join(this);
        makeRoom(1);
        Mark mark = new Mark(to.count(), to.checksum(), 0, 0);
        operations.add(new Operation.Advance(queue.path(), Keys.ofPosition(key), from.count(), mark));
    }

    synchronized void put(long expected, Entry entry) {
        makeRoom(1);
        operations.add(new Operation.Put(expected, entry));
    }

    @Override
    public synchronized void beforeCommit(Runnable task) {
        checkPending();
        lastTasks = lastTasks.isEmpty() ? new ArrayList<>() : lastTasks;
        lastTasks.add(task);
    }

    void setControl(Control control) {
        this.control = control;
    }

    /** Returns false, and ends, if it has nothing to commit. */
    boolean prepare(String xid) {
        Request.Commit commit = beginCommit();
        settle(() -> isEmpty()
                ? Reply.DONE
                : session.call(new Request.Prepare(xid, commit), false, lockGeneration, Reply.class));
        status = isEmpty() ? Status.COMMITTED : Status.PREPARED;
        return !isEmpty();
    }

    void onDecided(Status outcome) {
        status = outcome;
    }

    /** Comes before each addition, so that a failure here leaves nothing half added. */
    synchronized void makeRoom(int more) {
        checkPending();
        operations.makeRoom(more, this::sendAhead);
    }

    private void sendAhead(Request.Stage stage) {
        if (!operations.hasStaged()) {
            manager.outbound.confirmConnection();
        }
        session.tell(stage);
    }

    /** How many more operations it may have. */
    synchronized int room() {
        return Limits.TRANSACTION_OPERATIONS - operations.size();
    }

    @Override
    public void commit() {
        checkOwn();
        commitForCoordinator();
    }

    void commitForCoordinator() {
        Request.Commit commit = beginCommit();
        settle(() -> isEmpty() ? Reply.DONE : session.call(commit, isExpress(), lockGeneration, Reply.class));
    }

    /** Commits, and hands the read that went out behind the commit to {@code started}, also if the commit fails. */
    void commitAndRead(Request.Read read, Consumer<Call> started) {
        checkOwn();
        Request.Commit commit = beginCommit();
        settle(() -> {
            Session.Relayed calls = session.commitAndRead(commit, isExpress(), lockGeneration, read);
            started.accept(calls.read());
            return calls.commit().result(Reply.class);
        });
    }

    @Override
    public CompletableFuture<Void> commitAsync() {
        checkOwn();
        Request.Commit commit = beginCommit();
        CompletableFuture<Void> future = new CompletableFuture<>();
        try {
            session.submit(commit, operations.gatheredBytes(), isExpress(), lockGeneration, call -> {
                try {
                    settle(() -> call.result(Reply.class));
                    future.complete(null);
                } catch (MessageQueueException e) {
                    future.completeExceptionally(e);
                }
            });
        } catch (MessageQueueException notSent) {
            future.completeExceptionally(failed(notSent));
        }
        asyncCommit = future;
        return future.copy();
    }

    /** Commits, or reports the outcome of the commit that its user has begun. */
    void complete() {
        if (asyncCommit != null) {
            asyncCommit.exceptionally(thrownBelow -> null).join();
        }
        MessageQueueException failure = commitFailure;
        if (failure != null) {
            throw new MessageQueueException(failure.code(), failure.outcome(), failure.getMessage(), failure);
        }
        if (status != Status.COMMITTED && status != Status.PREPARED) {
            checkPending();
            commit();
        }
    }

    /** The queue manager takes a lone express send as one, in a transaction too, and logs no outcome for it. */
    private boolean isExpress() {
        return hasExpressSend && operations.size() == 1;
    }

    private synchronized Request.Commit beginCommit() {
        checkPending();
        try {
            for (int i = 0; i < lastTasks.size(); i++) {
                lastTasks.get(i).run();
            }
        } catch (RuntimeException e) {
            abortIfPending();
            throw e;
        }
        checkPending(); // A task may have ended it.
        status = Status.COMMITTING;
        return operations.commit();
    }

    private void settle(Supplier<Reply> outcome) {
        try {
            if (outcome.get() instanceof Reply.Marked found) {
                throw new MessageQueueException(
                        ErrorCode.POSITION_MISMATCH,
                        "the idempotency key stands at " + found.mark().position()
                                + ", not where this transaction expected; another sender may be using it");
            }
            status = Status.COMMITTED;
        } catch (MessageQueueException e) {
            throw failed(e);
        }
    }

    private MessageQueueException failed(MessageQueueException cause) {
        commitFailure = cause;
        status = cause.outcome() == MessageQueueException.Outcome.UNKNOWN ? Status.UNKNOWN : Status.ABORTED;
        return cause;
    }

    @Override
    public void abort() {
        checkOwn();
        if (commitFailure == null) {
            rollBack(true);
        }
    }

    @Override
    public void abortUnseen() {
        checkOwn();
        rollBack(false);
    }

    /** Says whether it was. */
    synchronized boolean abortIfPending() {
        boolean pending = status == Status.PENDING;
        if (pending && keepsLocks) {
            status = Status.ABORTED;
            owesRelease = true;
        } else if (pending) {
            rollBack(true);
        }
        return pending;
    }

    /** So that a coordinator's rollback does not hand a failed message to a rival before its back-off is over. */
    synchronized void keepLocksUntilClosed() {
        keepsLocks = true;
    }

    private void checkOwn() {
        if (control != Control.OWN) {
            throw new MessageQueueException(
                    ErrorCode.TRANSACTION_USAGE,
                    "this is part of an external transaction, which only its coordinator ends");
        }
    }

    private synchronized void rollBack(boolean seen) {
        checkPending();
        status = Status.ABORTED;
        release(seen);
    }

    private void release(boolean seen) {
        int generation = session.generation();
        Request.Abort abort = operations.abort(seen, generation == lockGeneration, session::tell);
        if (abort != null) {
            session.abort(abort, generation);
        }
    }

    @Override
    public synchronized void close() {
        if (control != Control.COORDINATOR) {
            abortIfPending();
        }
        if (owesRelease) {
            owesRelease = false;
            release(true);
        }
    }

    void checkPending() {
        if (status != Status.PENDING) {
            throw new MessageQueueException(
                    ErrorCode.TRANSACTION_USAGE,
                    "this transaction has ended (" + status.name().toLowerCase(Locale.ROOT) + "); begin a new one");
        }
    }

    private boolean isEmpty() {
        return operations.size() == 0;
    }
}
