package io.lanner.spring;

import io.lanner.QueueManager;
import io.lanner.jta.Jta;
import jakarta.transaction.SystemException;
import java.util.Optional;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.transaction.TransactionManager;
import org.springframework.transaction.TransactionSystemException;
import org.springframework.transaction.jta.JtaTransactionManager;

/** A queue manager's way into the transactions of Spring's JTA transaction manager. */
record JtaBridge(jakarta.transaction.TransactionManager coordinator, Jta jta) {
    /** Looks at the beans themselves, as one may be declared as just a {@code PlatformTransactionManager}. */
    static Optional<JtaTransactionManager> transactionManagerAmong(ListableBeanFactory beans) {
        return beans.getBeansOfType(TransactionManager.class).values().stream()
                .filter(JtaTransactionManager.class::isInstance)
                .map(JtaTransactionManager.class::cast)
                .findFirst();
    }

    static JtaBridge of(QueueManager manager, JtaTransactionManager transactions) {
        jakarta.transaction.TransactionManager coordinator = transactions.getTransactionManager();
        if (coordinator == null) {
            throw new IllegalStateException(
                    "Lanner cannot enlist through a UserTransaction alone; give the JtaTransactionManager its TransactionManager");
        }
        return new JtaBridge(coordinator, new Jta(manager, coordinator));
    }

    boolean hasTransaction() {
        try {
            return coordinator.getTransaction() != null;
        } catch (SystemException e) {
            throw new TransactionSystemException("the JTA coordinator does not tell this thread's transaction", e);
        }
    }
}
