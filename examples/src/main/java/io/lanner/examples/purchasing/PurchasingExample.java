package io.lanner.examples.purchasing;

import io.lanner.Listener;
import io.lanner.MessageHandler;
import io.lanner.QueueManager;
import io.lanner.examples.Audit;
import io.lanner.examples.Example;
import io.lanner.examples.Waiting;
import java.io.PrintStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLIntegrityConstraintViolationException;
import java.util.List;
import java.util.Map;
import org.h2.jdbcx.JdbcDataSource;

/** Purchasing carries on while the inventory machine is off, and the two agree once it is back. */
public final class PurchasingExample implements Example {
    private static final Map<String, Integer> OPENING_STOCK = Map.of("BOLT-M8", 500, "GEAR-40", 12);
    private static final String UNLUCKY_NUMBER = "PO-2";
    private static final List<Purchase> PURCHASES = List.of(
            new Purchase("PO-1", "BOLT-M8", 120),
            new Purchase(UNLUCKY_NUMBER, "GEAR-40", 5),
            new Purchase("PO-3", "GEAR-40", 10),
            new Purchase("PO-1", "BOLT-M8", 99),
            new Purchase("PO-4", "BOLT-M8", 80));

    @Override
    @SuppressWarnings("try") // The listener works by being open.
    public Audit run(Path directory, PrintStream out) throws Exception {
        Network network = new Network(directory);
        JdbcDataSource database = Sql.h2(network.file("purchasing", "database"));
        try (QueueManager manager = network.switchOn("purchasing");
                Narayana narayana =
                        Narayana.start("purchasing", network.file("purchasing", "xa-log"), manager, database)) {
            network.installInventory(manager);
            out.println("The inventory machine has joined purchasing, and is now switched off.");

            EnlistedConnections connections = new EnlistedConnections(database, narayana.coordinator());
            Purchasing purchasing = new Purchasing(manager, database, connections, narayana.coordinator(), out);
            purchasing.createTable();
            try (Listener answers = purchasing.listenForAnswers()) {
                buyAll(purchasing, out);
                out.println("Purchasing has " + purchasing.rows().size() + " rows, and "
                        + manager.status().outgoing() + " requests wait on its disk.");
                return catchUp(network, purchasing, out);
            }
        }
    }

    private static void buyAll(Purchasing purchasing, PrintStream out) throws Exception {
        for (Purchase purchase : PURCHASES) {
            try {
                purchasing.buy(purchase);
                out.println("  purchasing  commits " + purchase + ", row and request together");
            } catch (SQLIntegrityConstraintViolationException numberTaken) {
                out.println("  purchasing  rolls back " + purchase + ", request and all: the number is taken");
            }
        }
    }

    @SuppressWarnings("try") // H2 closes a database with its last connection, so one is held.
    private static Audit catchUp(Network network, Purchasing purchasing, PrintStream out) throws Exception {
        JdbcDataSource database = Sql.h2(network.file("inventory", "database"));
        try (Connection keepOpen = database.getConnection();
                QueueManager manager = network.switchOn("inventory")) {
            Inventory inventory = new Inventory(manager, database, out);
            inventory.createTables();
            for (Map.Entry<String, Integer> part : OPENING_STOCK.entrySet()) {
                inventory.addPart(part.getKey(), part.getValue());
            }
            out.println("The inventory machine is switched on. Stock: " + inventory.stock());

            manager.queue(Inventory.REQUESTS).listen(failingOnce(inventory));
            Waiting.until(
                    "every purchase is answered",
                    () -> purchasing.rows().stream().noneMatch(row -> row.status() == Status.REQUESTED));

            out.println("Every purchase is answered. Stock: " + inventory.stock());
            return PurchasingAudit.of(purchasing.rows(), inventory.answers(), OPENING_STOCK, inventory.stock());
        }
    }

    /** Fails at the worst moment: the stock has been taken, and the request is still in its queue. */
    private static MessageHandler failingOnce(MessageHandler handler) {
        return (request, tx) -> {
            handler.handle(request, tx);
            if (request.body(Purchase.class).number().equals(UNLUCKY_NUMBER) && !request.isRedelivered()) {
                throw new IllegalStateException("a staged failure, after the database committed " + UNLUCKY_NUMBER);
            }
        };
    }
}
