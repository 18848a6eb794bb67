package io.lanner.benchmarks.link;

import com.arjuna.ats.arjuna.common.ObjectStoreEnvironmentBean;
import com.arjuna.common.internal.util.propertyservice.BeanPopulator;
import jakarta.transaction.TransactionManager;
import java.nio.file.Path;
import java.util.List;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** Narayana, as it ships, with its synced log beside the broker's store. */
final class Coordinator {
    final TransactionManager manager;
    private final boolean twoPhase;

    Coordinator(Path dataDirectory, Link.Mode mode) {
        String log = dataDirectory.resolveSibling("narayana").toString();
        BeanPopulator.getDefaultInstance(ObjectStoreEnvironmentBean.class).setObjectStoreDir(log);
        for (String store : List.of("communicationStore", "stateStore")) {
            BeanPopulator.getNamedInstance(ObjectStoreEnvironmentBean.class, store)
                    .setObjectStoreDir(log);
        }
        this.manager = com.arjuna.ats.jta.TransactionManager.transactionManager();
        this.twoPhase = mode == Link.Mode.TWO_PHASE;
    }

    /** Begins a transaction on this thread unless there is one, and says whether it did. */
    boolean begin() throws Exception {
        if (manager.getTransaction() != null) {
            return false;
        }
        manager.begin();
        if (twoPhase) {
            manager.getTransaction().enlistResource(new Bystander());
        }
        return true;
    }

    void rollBackIfOpen() throws Exception {
        if (manager.getTransaction() != null) {
            manager.rollback();
        }
    }

    /** Stands for a database that costs nothing, so that the broker has to prepare and the coordinator to log. */
    private static final class Bystander implements XAResource {
        @Override
        public void start(Xid xid, int flags) {}

        @Override
        public void end(Xid xid, int flags) {}

        @Override
        public int prepare(Xid xid) {
            return XA_OK;
        }

        @Override
        public void commit(Xid xid, boolean onePhase) {}

        @Override
        public void rollback(Xid xid) {}

        @Override
        public void forget(Xid xid) {}

        @Override
        public Xid[] recover(int flags) {
            return new Xid[0];
        }

        @Override
        public boolean isSameRM(XAResource other) {
            return equals(other);
        }

        @Override
        public int getTransactionTimeout() {
            return 0;
        }

        @Override
        public boolean setTransactionTimeout(int seconds) {
            return false;
        }
    }
}
