package io.lanner.spring;

import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.core.MessageQueueException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionSystemException;
import org.springframework.transaction.UnexpectedRollbackException;
import org.springframework.transaction.support.AbstractPlatformTransactionManager;
import org.springframework.transaction.support.DefaultTransactionDefinition;
import org.springframework.transaction.support.DefaultTransactionStatus;
import org.springframework.transaction.support.SmartTransactionObject;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionSynchronizationUtils;

/**
 * Spring transactions over the queues of one queue manager, which {@link LannerTemplate} joins. No database takes part in them.
 * Every propagation works but {@code NESTED} inside a transaction. One that outlasts its timeout rolls back when it ends.
 */
@SuppressWarnings("serial") // Serializable only by inheritance; a queue manager is not.
public class LannerTransactionManager extends AbstractPlatformTransactionManager {
    private final QueueManager manager;

    /** Asks for a listener's transaction to be taken over, in place of a new one. */
    static final class Lent extends DefaultTransactionDefinition {
        private final Transaction transaction;

        Lent(Transaction transaction) {
            this.transaction = transaction;
        }
    }

    /** What one transactional method sees: the thread's transaction, if there is one. */
    private static final class View implements SmartTransactionObject {
        private @Nullable BoundTransaction bound;

        @Override
        public boolean isRollbackOnly() {
            return bound != null && bound.isRollbackOnly();
        }

        @Override
        public void flush() {
            TransactionSynchronizationUtils.triggerFlush();
        }
    }

    public LannerTransactionManager(QueueManager manager) {
        this.manager = manager;
    }

    boolean serves(QueueManager other) {
        return manager.equals(other);
    }

    @Override
    protected Object doGetTransaction() {
        View view = new View();
        view.bound = BoundTransaction.of(manager);
        return view;
    }

    @Override
    protected boolean isExistingTransaction(Object view) {
        return ((View) view).bound != null;
    }

    @Override
    protected void doBegin(Object view, TransactionDefinition definition) {
        BoundTransaction bound = definition instanceof Lent lent
                ? new BoundTransaction(lent.transaction, true)
                : new BoundTransaction(manager.begin(), false);
        int timeoutSeconds = determineTimeout(definition);
        if (timeoutSeconds != TransactionDefinition.TIMEOUT_DEFAULT) {
            bound.setTimeoutInSeconds(timeoutSeconds);
        }
        TransactionSynchronizationManager.bindResource(manager, bound);
        ((View) view).bound = bound;
    }

    @Override
    protected void prepareSynchronization(DefaultTransactionStatus status, TransactionDefinition definition) {
        super.prepareSynchronization(status, definition);
        if (status.isNewSynchronization() && status.hasTransaction()) {
            TransactionSynchronizationManager.registerSynchronization(boundTo(status.getTransaction()));
        }
    }

    @Override
    protected Object doSuspend(Object view) {
        ((View) view).bound = null;
        return TransactionSynchronizationManager.unbindResource(manager);
    }

    @Override
    protected void doResume(@Nullable Object view, Object suspended) {
        TransactionSynchronizationManager.bindResource(manager, suspended);
    }

    @Override
    protected void doCommit(DefaultTransactionStatus status) {
        BoundTransaction bound = boundTo(status.getTransaction());
        // Spring looks at the mark before the beforeCommit callbacks, which may yet set it.
        if (bound.isRollbackOnly()) {
            throw new UnexpectedRollbackException("the transaction was marked rollback-only, or has timed out");
        }
        try {
            if (bound.transaction.status() != Transaction.Status.COMMITTED) {
                bound.transaction.commit();
            }
        } catch (MessageQueueException e) {
            if (e.outcome() == MessageQueueException.Outcome.UNKNOWN) {
                // Spring would report any other kind of exception to the synchronizations as a rollback.
                throw new TransactionSystemException("the commit was sent, and its outcome is unknown", e);
            }
            throw e;
        }
    }

    @Override
    protected void doRollback(DefaultTransactionStatus status) {
        abortIfOwn(boundTo(status.getTransaction()));
    }

    @Override
    protected void doSetRollbackOnly(DefaultTransactionStatus status) {
        boundTo(status.getTransaction()).setRollbackOnly();
    }

    @Override
    protected void doCleanupAfterCompletion(Object view) {
        TransactionSynchronizationManager.unbindResource(manager);
        abortIfOwn(boundTo(view));
    }

    private static void abortIfOwn(BoundTransaction bound) {
        if (!bound.lent) {
            bound.transaction.close();
        }
    }

    private static BoundTransaction boundTo(Object view) {
        return Objects.requireNonNull(((View) view).bound);
    }
}
