package io.lanner.jta;

import com.arjuna.ats.arjuna.recovery.RecoveryManager;
import com.arjuna.ats.internal.jta.recovery.arjunacore.XARecoveryModule;
import com.arjuna.ats.jta.recovery.XAResourceRecoveryHelper;
import io.lanner.QueueManager;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import javax.transaction.xa.XAResource;

/** Lets Narayana finish what a crash has left prepared in a queue manager. Without it those messages stay locked. */
public final class NarayanaRecovery implements AutoCloseable {
    private final XARecoveryModule module;
    private final XAResourceRecoveryHelper helper;

    private NarayanaRecovery(XARecoveryModule module, XAResourceRecoveryHelper helper) {
        this.module = module;
        this.helper = helper;
    }

    /** Starts Narayana's recovery if need be, so configure Narayana first. Close the result before the manager. */
    public static NarayanaRecovery register(QueueManager manager) {
        XARecoveryModule module = RecoveryManager.manager().getModules().stream()
                .filter(XARecoveryModule.class::isInstance)
                .map(XARecoveryModule.class::cast)
                .findFirst()
                .orElseThrow(() -> new MessageQueueException(
                        ErrorCode.TRANSACTION_ENLIST,
                        "Narayana is configured without its XARecoveryModule; add that to its recovery modules"));
        XAResource resource = manager.xaResource();
        XAResourceRecoveryHelper helper = new XAResourceRecoveryHelper() {
            @Override
            public boolean initialise(String properties) {
                return true;
            }

            @Override
            public XAResource[] getXAResources() {
                return new XAResource[] {resource};
            }
        };
        module.addXAResourceRecoveryHelper(helper);
        return new NarayanaRecovery(module, helper);
    }

    @Override
    public void close() {
        module.removeXAResourceRecoveryHelper(helper);
    }
}
