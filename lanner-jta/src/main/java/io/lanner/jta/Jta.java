package io.lanner.jta;

import io.lanner.BatchHandler;
import io.lanner.MessageHandler;
import io.lanner.QueueManager;
import io.lanner.QueueXaResource;
import io.lanner.Transaction;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionManager;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Takes one queue manager into a coordinator's transactions, as MSMQ's {@code Automatic} does. Thread-safe; make one and share it. */
public final class Jta {
    private final QueueManager manager;
    private final TransactionManager coordinator;
    private final Map<jakarta.transaction.Transaction, Transaction> enlisted = new ConcurrentHashMap<>();

    public Jta(QueueManager manager, TransactionManager coordinator) {
        this.manager = manager;
        this.coordinator = coordinator;
        manager.requireNamedTransactionWhile(this::hasTransaction);
    }

    private boolean hasTransaction() {
        try {
            return coordinator.getTransaction() != null;
        } catch (SystemException e) {
            throw new MessageQueueException(
                    ErrorCode.TRANSACTION_ENLIST, "the coordinator does not tell this thread's transaction: " + e, e);
        }
    }

    /**
     * What to pass to a send or a receive so that it is part of this thread's JTA transaction.
     *
     * @throws MessageQueueException if there is none, or it can no longer commit. A call never runs outside it instead.
     */
    public Transaction current() {
        return join(manager::xaResource);
    }

    /**
     * For a listener: runs the handler in a new JTA transaction, which takes over the receive. Returning commits it, and
     * throwing rolls it back. The wait for a message does not count towards its timeout.
     */
    public MessageHandler handler(MessageHandler work) {
        return (message, transaction) -> run(transaction, lent -> work.handle(message, lent));
    }

    public BatchHandler batchHandler(BatchHandler work) {
        return (messages, transaction) -> run(transaction, lent -> work.handle(messages, lent));
    }

    /** Makes a pending transaction, with all that it has received and sent, part of this thread's JTA transaction. */
    public void adopt(Transaction transaction) {
        if (!join(() -> manager.xaResource(transaction)).equals(transaction)) {
            throw new MessageQueueException(
                    ErrorCode.TRANSACTION_USAGE, "this queue manager has a part in the JTA transaction already");
        }
    }

    /** Runs the work in a new JTA transaction, which commits on return and rolls back on throw. */
    public void inTransaction(QueueManager.Work<Exception> work) throws Exception {
        run(this::current, work);
    }

    private void run(Transaction lent, QueueManager.Work<Exception> work) throws Exception {
        run(
                () -> {
                    adopt(lent);
                    return lent;
                },
                work);
    }

    private void run(Supplier<Transaction> joining, QueueManager.Work<Exception> work) throws Exception {
        coordinator.begin();
        try {
            work.run(joining.get());
            checkActive(coordinator.getStatus());
        } catch (Exception | Error e) {

            try {
                coordinator.rollback();
            } catch (SystemException | RuntimeException also) {
                e.addSuppressed(also);
            }
            throw e;
        }
        coordinator.commit();
    }

    private Transaction join(Supplier<QueueXaResource> resources) {
        try {
            jakarta.transaction.Transaction ambient = coordinator.getTransaction();
            if (ambient == null) {
                throw new MessageQueueException(
                        ErrorCode.TRANSACTION_USAGE, "this thread is in no JTA transaction; begin one first");
            }
            checkActive(ambient.getStatus());
            Transaction known = enlisted.get(ambient);
            return known != null ? known : enlist(ambient, resources.get());
        } catch (SystemException | RollbackException | IllegalStateException e) {
            throw new MessageQueueException(
                    ErrorCode.TRANSACTION_ENLIST, "the JTA transaction cannot be joined: " + e, e);
        }
    }

    private static void checkActive(int status) throws RollbackException {
        if (status != Status.STATUS_ACTIVE) {
            throw new RollbackException(
                    status == Status.STATUS_MARKED_ROLLBACK
                            ? "the transaction is marked for rollback"
                            : "the transaction has ended, or has timed out");
        }
    }

    private Transaction enlist(jakarta.transaction.Transaction ambient, QueueXaResource resource)
            throws SystemException, RollbackException {
        ambient.registerSynchronization(new Synchronization() {
            @Override
            public void beforeCompletion() {}

            @Override
            public void afterCompletion(int status) {
                enlisted.remove(ambient);
            }
        });
        if (!ambient.enlistResource(resource)) {
            throw new SystemException("the coordinator refused the queue manager");
        }
        Transaction transaction = resource.transaction();
        enlisted.put(ambient, transaction);
        if (ambient.getStatus() != Status.STATUS_ACTIVE) {
            enlisted.remove(ambient); // It may have timed out just before the put.
        }
        return transaction;
    }
}
