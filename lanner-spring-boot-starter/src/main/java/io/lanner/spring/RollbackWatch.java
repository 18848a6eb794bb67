package io.lanner.spring;

import io.lanner.Message;
import io.lanner.Transaction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.ConfigurableTransactionManager;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.TransactionManager;
import org.springframework.transaction.UnexpectedRollbackException;

/**
 * Notices when a listener method's own {@code @Transactional} rolls back a separate transaction, such as a database's. After
 * {@code setRollbackOnly} the method returns as if all were well, and the message would be consumed with its work undone.
 */
final class RollbackWatch implements TransactionExecutionListener {
    private record Call(String transactionName, AtomicBoolean rolledBack) {}

    private static final ThreadLocal<@Nullable Call> CALL = new ThreadLocal<>();

    private RollbackWatch() {}

    static RollbackWatch over(Collection<TransactionManager> managers) {
        RollbackWatch watch = new RollbackWatch();
        for (TransactionManager manager : managers) {
            if (manager instanceof ConfigurableTransactionManager configurable) {
                // A copy, since the application may have set a collection that cannot change.
                List<TransactionExecutionListener> listeners =
                        new ArrayList<>(configurable.getTransactionExecutionListeners());
                listeners.add(watch);
                configurable.setTransactionExecutionListeners(listeners);
            }
        }
        return watch;
    }

    void invoke(ListenerMethod method, List<Message> messages, Transaction transaction) throws Exception {
        Call call = new Call(method.transactionName(), new AtomicBoolean());
        CALL.set(call);
        try {
            method.invoke(messages, transaction);
        } finally {
            CALL.remove();
        }
        if (call.rolledBack().get()) {
            throw new UnexpectedRollbackException("the transaction of " + call.transactionName() + " was rolled back");
        }
    }

    @Override
    public void afterRollback(TransactionExecution transaction, @Nullable Throwable failure) {
        record(transaction, true);
    }

    /** Retrying advice may run the method again, and then the last outcome counts. */
    @Override
    public void afterCommit(TransactionExecution transaction, @Nullable Throwable failure) {
        record(transaction, failure != null);
    }

    private static void record(TransactionExecution transaction, boolean rolledBack) {
        Call call = CALL.get();
        if (call != null && call.transactionName().equals(transaction.getTransactionName())) {
            call.rolledBack().set(rolledBack);
        }
    }
}
