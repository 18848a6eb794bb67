package io.lanner.spring;

import io.lanner.Message;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.jta.Jta;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionManager;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.jta.JtaTransactionManager;
import org.springframework.transaction.support.AbstractPlatformTransactionManager;

/** Makes the transaction in which a listener has received into the Spring transaction of its method. Thread-safe. */
final class DeliveryTransactions {
    private final PlatformTransactionManager transactions;
    private final @Nullable Jta jta;
    private final RollbackWatch rollbacks;

    private DeliveryTransactions(PlatformTransactionManager transactions, @Nullable Jta jta, RollbackWatch rollbacks) {
        this.transactions = transactions;
        this.jta = jta;
        this.rollbacks = rollbacks;
    }

    /** Goes by the transaction manager that a plain {@code @Transactional} uses. */
    static DeliveryTransactions among(ListableBeanFactory beans, QueueManager manager) {
        RollbackWatch rollbacks = RollbackWatch.over(
                beans.getBeansOfType(TransactionManager.class).values());
        TransactionManager usual =
                beans.getBeanProvider(TransactionManager.class).getIfUnique();
        if (usual instanceof JtaTransactionManager coordinator) {
            return new DeliveryTransactions(
                    coordinator, JtaBridge.of(manager, coordinator).jta(), rollbacks);
        }
        if (usual instanceof LannerTransactionManager local && local.serves(manager)) {
            return new DeliveryTransactions(local, null, rollbacks);
        }
        // Without synchronization, or JDBC and JPA would take this transaction for one of theirs.
        LannerTransactionManager unseen = new LannerTransactionManager(manager);
        unseen.setTransactionSynchronization(AbstractPlatformTransactionManager.SYNCHRONIZATION_NEVER);
        return new DeliveryTransactions(unseen, null, rollbacks);
    }

    /** Returns only if the transaction has committed. */
    void run(ListenerMethod method, List<Message> messages, Transaction received) throws Exception {
        TransactionStatus status = transactions.getTransaction(new LannerTransactionManager.Lent(received));
        try {
            if (jta != null) {
                jta.adopt(received);
            }
            rollbacks.invoke(method, messages, received);
        } catch (Exception | Error e) {
            try {
                transactions.rollback(status);
            } catch (RuntimeException also) {
                e.addSuppressed(also);
            }
            throw e;
        }
        transactions.commit(status);
    }
}
