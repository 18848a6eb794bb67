package io.lanner.examples.purchasing;

import io.lanner.QueueManager;
import io.lanner.examples.Waiting;
import jakarta.transaction.TransactionManager;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import org.h2.jdbcx.JdbcDataSource;

/** One life of the purchasing machine: it dies in the middle of a commit, or it recovers from that and reports. */
final class CrashingPurchasing {
    enum Life {
        DIE_BEFORE_THE_DECISION,
        DIE_AFTER_THE_DECISION,
        RECOVER
    }

    private CrashingPurchasing() {}

    public static void main(String[] args) throws Exception {
        // Narayana would take minutes to give up on an undecided transaction.
        System.setProperty("JTAEnvironmentBean.orphanSafetyInterval", "1");
        System.setProperty("RecoveryEnvironmentBean.periodicRecoveryPeriod", "1");

        Network network = new Network(Path.of(args[0]));
        Life life = Life.valueOf(args[1]);
        JdbcDataSource database = Sql.h2(network.file("purchasing", "database"));
        try (QueueManager manager = network.switchOn("purchasing")) {
            System.out.println("Prepared at the start: "
                    + manager.prepared().list().size() + " in the queues, " + inDoubt(database) + " in the database");
            try (Narayana narayana =
                    Narayana.start("purchasing", network.file("purchasing", "xa-log"), manager, database)) {
                TransactionManager coordinator = narayana.coordinator();
                Purchasing purchasing = new Purchasing(
                        manager,
                        database,
                        new EnlistedConnections(database, coordinator),
                        doomed(coordinator, life),
                        System.out);
                if (life == Life.RECOVER) {
                    Waiting.until(
                            "recovery is done", () -> manager.prepared().list().isEmpty() && inDoubt(database) == 0);
                    System.out.println("Rows: " + purchasing.rows().size() + ", requests: "
                            + manager.status().outgoing());
                } else {
                    manager.outgoing().expect("inventory/private$/" + Inventory.REQUESTS);
                    purchasing.createTable();
                    purchasing.buy(new Purchase("PO-1", "GEAR-40", 5));
                }
            }
        }
    }

    private static int inDoubt(JdbcDataSource database) throws Exception {
        return Sql.query(database, "SELECT 1 FROM information_schema.in_doubt", row -> row.getInt(1))
                .size();
    }

    /** Resources take turns in the order of enlisting, so either way the JVM dies with the real ones prepared. */
    private static TransactionManager doomed(TransactionManager real, Life life) {
        InvocationHandler handler = (proxy, method, args) -> {
            if (life == Life.DIE_BEFORE_THE_DECISION && method.getName().equals("commit")) {
                real.getTransaction().enlistResource(new FatalResource(FatalResource.Phase.PREPARE));
            }
            Object result = method.invoke(real, args);
            if (life == Life.DIE_AFTER_THE_DECISION && method.getName().equals("begin")) {
                real.getTransaction().enlistResource(new FatalResource(FatalResource.Phase.COMMIT));
            }
            return result;
        };
        return (TransactionManager) Proxy.newProxyInstance(
                TransactionManager.class.getClassLoader(), new Class<?>[] {TransactionManager.class}, handler);
    }
}
