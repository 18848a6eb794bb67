package io.lanner.spring;

import io.lanner.QueueManager;
import io.lanner.Transaction;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.function.SingletonSupplier;

/** Decides which transaction a send or a receive on this thread belongs to. Thread-safe. */
final class CurrentTransaction {
    private final QueueManager manager;
    private final Supplier<Optional<JtaBridge>> jta;

    CurrentTransaction(QueueManager manager, ListableBeanFactory beans) {
        this.manager = manager;
        // Not before it is needed, since a transaction manager may depend on a bean that sends.
        this.jta = SingletonSupplier.of(
                () -> JtaBridge.transactionManagerAmong(beans).map(found -> JtaBridge.of(manager, found)));
    }

    /** Empty if Spring has no say here, and {@link Transaction#none()} if it says that there is none. */
    Optional<Transaction> find() {
        BoundTransaction bound = BoundTransaction.of(manager);
        if (bound != null && bound.isInnermost()) {
            return Optional.of(pending(bound));
        }
        Optional<JtaBridge> coordinated = jta.get().filter(JtaBridge::hasTransaction);
        if (coordinated.isPresent()) {
            return Optional.of(coordinated.get().jta().current());
        }
        Optional<Transaction> listeners = Optional.ofNullable(bound).map(CurrentTransaction::pending);
        if (TransactionSynchronizationManager.isActualTransactionActive()) {
            throw new IllegalTransactionStateException(
                    "Lanner cannot join this thread's transaction, which is another resource's or has ended, so the two would not"
                            + " commit together. Use a JtaTransactionManager with an XA data source; or make this call outside the"
                            + " transaction; or in a listener, take its Transaction as a parameter and pass that to the queue; or call"
                            + " standalone() on the template to act at once, whatever becomes of the transaction");
        }
        return listeners.isEmpty() && TransactionSynchronizationManager.isSynchronizationActive()
                ? Optional.of(Transaction.none())
                : listeners;
    }

    private static Transaction pending(BoundTransaction bound) {
        if (bound.transaction.status() != Transaction.Status.PENDING) {
            throw new IllegalTransactionStateException(
                    "this thread's transaction has ended; call standalone() on the template, or use REQUIRES_NEW");
        }
        return bound.transaction;
    }
}
