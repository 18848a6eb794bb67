package io.lanner.spring;

import io.lanner.QueueManager;
import io.lanner.Transaction;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.support.ResourceHolderSupport;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** A Lanner transaction as Spring keeps it for a thread, under its queue manager. */
final class BoundTransaction extends ResourceHolderSupport implements TransactionSynchronization {
    final Transaction transaction;

    /** A listener aborts its own, after the back-off, so that no rival gets the message early. */
    final boolean lent;

    BoundTransaction(Transaction transaction, boolean lent) {
        this.transaction = transaction;
        this.lent = lent;
    }

    static @Nullable BoundTransaction of(QueueManager manager) {
        return (BoundTransaction) TransactionSynchronizationManager.getResource(manager);
    }

    /** False once another transaction manager has begun one inside it, as that suspends the synchronizations, this among them. */
    boolean isInnermost() {
        return TransactionSynchronizationManager.isSynchronizationActive()
                && TransactionSynchronizationManager.getSynchronizations().contains(this);
    }

    @Override
    public boolean isRollbackOnly() {
        return super.isRollbackOnly()
                || (getDeadline() != null
                        && !Instant.now().isBefore(getDeadline().toInstant()));
    }
}
