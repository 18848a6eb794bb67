package io.lanner.examples.purchasing;

import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** Takes part in a transaction only to halt the JVM when its turn comes in one phase of the commit. */
record FatalResource(Phase phase) implements XAResource {
    static final int EXIT_STATUS = 9;

    enum Phase {
        PREPARE,
        COMMIT
    }

    @Override
    public int prepare(Xid xid) {
        if (phase == Phase.PREPARE) {
            Runtime.getRuntime().halt(EXIT_STATUS);
        }
        return XA_OK;
    }

    @Override
    public void commit(Xid xid, boolean onePhase) {
        Runtime.getRuntime().halt(EXIT_STATUS);
    }

    @Override
    public void start(Xid xid, int flags) {}

    @Override
    public void end(Xid xid, int flags) {}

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
        return false;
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
