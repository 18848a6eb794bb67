package io.lanner.jta;

import io.lanner.ConnectOptions;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.jta.KillPoint.Resource;
import jakarta.transaction.TransactionManager;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import javax.sql.XAConnection;

/** An application with its coordinator. It runs one transaction up to each kill point, and holds them all there. */
final class ApplicationProgram {
    private final CompletableFuture<Void> released = new CompletableFuture<>();
    private final TransactionManager narayana;
    private final QueueManager manager;
    private final Database database;

    private ApplicationProgram(String[] arguments) {
        narayana = Narayana.start(Path.of(arguments[0]));
        manager = QueueManager.connect(
                Path.of(arguments[1]), ConnectOptions.defaults().withReconnectTimeout(Duration.parse(arguments[2])));
        database = new Database(arguments[3]);
        NarayanaRecovery.register(manager);
        DatabaseRecovery.register(database);
    }

    public static void main(String[] arguments) throws Exception {
        ApplicationProgram application = new ApplicationProgram(arguments);
        BufferedReader input = Child.input();
        for (String line; (line = input.readLine()) != null; ) {
            switch (line) {
                case "work" -> KillPoint.ALL.forEach(point -> new Thread(() -> application.report(point)).start());
                case "release" -> application.released.complete(null);
                case "scan" -> {
                    Narayana.scan();
                    System.out.println("scanned");
                }
                default -> throw new IllegalArgumentException(line);
            }
        }
        Runtime.getRuntime().halt(0);
    }

    private void report(KillPoint point) {
        String outcome = "committed";
        try {
            work(point);
        } catch (Exception e) {
            System.getLogger(point.name()).log(System.Logger.Level.WARNING, "The transaction failed", e);
            outcome = e.getClass().getSimpleName();
        }
        System.out.println("ended " + point.name() + " " + outcome);
    }

    private void work(KillPoint point) throws Exception {
        Gate gate = new Gate(point.phase(), xid -> {
            System.out.println("held " + point.name() + " " + HexFormat.of().formatHex(xid.getGlobalTransactionId()));
            released.join();
        });
        TransactionManager coordinator = gate.around(narayana);
        XAConnection connection = database.connectXa();
        narayana.begin();
        if (point.first() == Resource.DATABASE) {
            coordinator.getTransaction().enlistResource(connection.getXAResource());
        }
        Transaction transaction = new Jta(manager, coordinator).current();
        if (point.first() == Resource.QUEUE) {
            coordinator.getTransaction().enlistResource(connection.getXAResource());
        }
        String order = manager.queue(point.name()).receive(transaction).bodyText();
        Database.insert(connection.getConnection(), order);
        manager.queue("picks").send(order, transaction);
        manager.queue("invoices").send(order, transaction);
        narayana.commit();
    }
}
