package io.lanner.examples.purchasing;

import com.arjuna.ats.arjuna.common.CoreEnvironmentBeanException;
import com.arjuna.ats.arjuna.common.ObjectStoreEnvironmentBean;
import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.ats.arjuna.common.recoveryPropertyManager;
import com.arjuna.ats.arjuna.recovery.RecoveryManager;
import com.arjuna.ats.internal.arjuna.utils.UuidProcessId;
import com.arjuna.ats.internal.jta.recovery.arjunacore.XARecoveryModule;
import com.arjuna.ats.jta.common.jtaPropertyManager;
import com.arjuna.ats.jta.recovery.XAResourceRecoveryHelper;
import com.arjuna.common.internal.util.propertyservice.BeanPopulator;
import io.lanner.QueueManager;
import io.lanner.jta.NarayanaRecovery;
import jakarta.transaction.TransactionManager;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import javax.sql.XAConnection;
import javax.sql.XADataSource;
import javax.transaction.xa.XAResource;

/**
 * The coordinator of transactions that span a queue manager and a database, with recovery for both. Narayana's settings are
 * static, so a JVM starts it once. Close it before the queue manager.
 */
final class Narayana implements AutoCloseable {
    private final NarayanaRecovery queueRecovery;
    private final XAConnection recoveryConnection;

    private Narayana(NarayanaRecovery queueRecovery, XAConnection recoveryConnection) {
        this.queueRecovery = queueRecovery;
        this.recoveryConnection = recoveryConnection;
    }

    /**
     * Finishes the commits that a crash interrupted before it returns. What was prepared and never decided is rolled back by a
     * later scan, in the background.
     *
     * @param node the same at every start, and shared with no other coordinator: recovery rolls back only what bears this name
     * @param log the record of its decisions, which has to be kept as safe as the database
     */
    static Narayana start(String node, Path log, QueueManager manager, XADataSource database)
            throws CoreEnvironmentBeanException, SQLException {
        configure(node, log);
        XAConnection recoveryConnection = database.getXAConnection();

        RecoveryManager.delayRecoveryManagerThread(); // No scan may run before both resources are known.
        NarayanaRecovery queueRecovery = NarayanaRecovery.register(manager);
        XARecoveryModule.getRegisteredXARecoveryModule()
                .addXAResourceRecoveryHelper(new DatabaseRecovery(recoveryConnection.getXAResource()));
        RecoveryManager.manager().scan();
        RecoveryManager.manager().startRecoveryManagerThread();
        return new Narayana(queueRecovery, recoveryConnection);
    }

    private static void configure(String node, Path log) throws CoreEnvironmentBeanException {
        arjPropertyManager.getCoreEnvironmentBean().setNodeIdentifier(node);
        jtaPropertyManager.getJTAEnvironmentBean().setXaRecoveryNodes(List.of(node));

        // Each of its three stores would otherwise appear in the working directory.
        arjPropertyManager.getObjectStoreEnvironmentBean().setObjectStoreDir(log.toString());
        for (String store : List.of("communicationStore", "stateStore")) {
            BeanPopulator.getNamedInstance(ObjectStoreEnvironmentBean.class, store)
                    .setObjectStoreDir(log.toString());
        }

        // Recovery runs in this JVM, so Narayana needs no ports.
        arjPropertyManager.getCoreEnvironmentBean().setProcessImplementationClassName(UuidProcessId.class.getName());
        arjPropertyManager.getCoordinatorEnvironmentBean().setTransactionStatusManagerEnable(false);
        recoveryPropertyManager.getRecoveryEnvironmentBean().setRecoveryListener(false);

        // A scan pauses this many seconds between its two passes, and starting waits for one scan.
        recoveryPropertyManager.getRecoveryEnvironmentBean().setRecoveryBackoffPeriod(1);
    }

    TransactionManager coordinator() {
        return com.arjuna.ats.jta.TransactionManager.transactionManager();
    }

    @Override
    public void close() throws SQLException {
        RecoveryManager.manager().terminate();
        queueRecovery.close();
        recoveryConnection.close();
    }

    /** For a database across a network, this would have to reconnect. Pools with XA support bring a helper that does. */
    private record DatabaseRecovery(XAResource resource) implements XAResourceRecoveryHelper {
        @Override
        public boolean initialise(String properties) {
            return true;
        }

        @Override
        public XAResource[] getXAResources() {
            return new XAResource[] {resource};
        }
    }
}
