package io.lanner.jta;

import com.arjuna.ats.arjuna.common.ObjectStoreEnvironmentBean;
import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.ats.arjuna.recovery.RecoveryManager;
import com.arjuna.ats.arjuna.recovery.RecoveryModule;
import com.arjuna.ats.jta.common.jtaPropertyManager;
import com.arjuna.common.internal.util.propertyservice.BeanPopulator;
import jakarta.transaction.TransactionManager;
import java.nio.file.Path;
import java.util.List;

/** The JVM's coordinator. It scans only when told to. */
final class Narayana {
    private static TransactionManager shared;

    private Narayana() {}

    static synchronized TransactionManager shared() {
        if (shared == null) {
            shared = start(Scratch.directory("narayana", () -> {}));
        }
        return shared;
    }

    static TransactionManager start(Path log) {
        arjPropertyManager.getObjectStoreEnvironmentBean().setObjectStoreDir(log.toString());
        for (String store : List.of("communicationStore", "stateStore")) {
            BeanPopulator.getNamedInstance(ObjectStoreEnvironmentBean.class, store)
                    .setObjectStoreDir(log.toString());
        }
        arjPropertyManager.getCoordinatorEnvironmentBean().setTransactionStatusManagerEnable(false);
        jtaPropertyManager.getJTAEnvironmentBean().setOrphanSafetyInterval(0);
        RecoveryManager.manager(RecoveryManager.DIRECT_MANAGEMENT);
        return com.arjuna.ats.jta.TransactionManager.transactionManager();
    }

    /** Narayana's own scan, without the wait between its passes. */
    static void scan() {
        List<RecoveryModule> modules = RecoveryManager.manager().getModules();
        modules.forEach(RecoveryModule::periodicWorkFirstPass);
        modules.forEach(RecoveryModule::periodicWorkSecondPass);
    }
}
