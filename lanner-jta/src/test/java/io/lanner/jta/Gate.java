package io.lanner.jta;

import io.lanner.jta.KillPoint.Phase;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.function.Consumer;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** Runs an action when one transaction over two resources reaches a phase of its commit. */
final class Gate {
    private final Phase phase;
    private final Consumer<Xid> action;
    private int prepares;
    private int commits;

    Gate(Phase phase, Consumer<Xid> action) {
        this.phase = phase;
        this.action = action;
    }

    /** The same coordinator, with this gate in front of each resource that is enlisted through it. */
    TransactionManager around(TransactionManager coordinator) {
        return proxy(TransactionManager.class, (self, method, arguments) -> {
            Object result = method.invoke(coordinator, arguments);
            return result instanceof Transaction transaction ? around(transaction) : result;
        });
    }

    private Transaction around(Transaction transaction) {
        return proxy(
                Transaction.class,
                (self, method, arguments) -> method.getName().equals("enlistResource")
                        ? transaction.enlistResource(new Gated((XAResource) arguments[0]))
                        : method.invoke(transaction, arguments));
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private void reach(Phase reached, Xid xid) {
        if (reached == phase) {
            action.accept(xid);
        }
    }

    /** Not a proxy, since those are serializable, and Narayana would try to log it. */
    private final class Gated implements XAResource {
        private final XAResource resource;

        Gated(XAResource resource) {
            this.resource = resource;
        }

        @Override
        public int prepare(Xid xid) throws XAException {
            reach(++prepares == 1 ? Phase.UNPREPARED : Phase.BETWEEN_PREPARES, xid);
            int vote = resource.prepare(xid);
            if (prepares == 2) {
                reach(Phase.UNDECIDED, xid);
            }
            return vote;
        }

        @Override
        public void commit(Xid xid, boolean onePhase) throws XAException {
            reach(++commits == 1 ? Phase.DECIDED : Phase.BETWEEN_COMMITS, xid);
            resource.commit(xid, onePhase);
        }

        @Override
        public void start(Xid xid, int flags) throws XAException {
            resource.start(xid, flags);
        }

        @Override
        public void end(Xid xid, int flags) throws XAException {
            resource.end(xid, flags);
        }

        @Override
        public void rollback(Xid xid) throws XAException {
            resource.rollback(xid);
        }

        @Override
        public void forget(Xid xid) throws XAException {
            resource.forget(xid);
        }

        @Override
        public Xid[] recover(int flags) throws XAException {
            return resource.recover(flags);
        }

        @Override
        public boolean isSameRM(XAResource other) {
            return equals(other);
        }

        @Override
        public int getTransactionTimeout() throws XAException {
            return resource.getTransactionTimeout();
        }

        @Override
        public boolean setTransactionTimeout(int seconds) throws XAException {
            return resource.setTransactionTimeout(seconds);
        }
    }
}
