package io.lanner.examples.purchasing;

import io.lanner.Message;
import io.lanner.MessageHandler;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.jdbc.Inbox;
import java.io.PrintStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.sql.DataSource;

/**
 * Takes parts out of stock once for each request, without XA. The database commits first and the queues second. A failure
 * between the two brings the request back, and the {@link Inbox} then knows that its work is done.
 */
final class Inventory implements MessageHandler {
    static final String REQUESTS = "requests";

    private final QueueManager manager;
    private final DataSource database;
    private final Inbox inbox;
    private final PrintStream out;

    Inventory(QueueManager manager, DataSource database, PrintStream out) {
        this.manager = manager;
        this.database = database;
        this.inbox = new Inbox(database, "inventory");
        this.out = out;
    }

    void createTables() throws SQLException {
        inbox.createTable();
        try (Connection connection = database.getConnection()) {
            Sql.update(
                    connection,
                    "CREATE TABLE IF NOT EXISTS stock (part VARCHAR(20) PRIMARY KEY, quantity INT NOT NULL)");
            Sql.update(
                    connection,
                    "CREATE TABLE IF NOT EXISTS answers (number VARCHAR(20) PRIMARY KEY, status VARCHAR(20) NOT NULL)");
        }
    }

    void addPart(String part, int quantity) throws SQLException {
        try (Connection connection = database.getConnection()) {
            Sql.update(connection, "INSERT INTO stock VALUES (?, ?)", part, quantity);
        }
    }

    @Override
    public void handle(Message request, Transaction tx) throws SQLException {
        Purchase purchase = request.body(Purchase.class);
        boolean isNew = inbox.once(request, connection -> allocate(connection, purchase));

        // The reply is outside once(), because a failed attempt's reply was aborted with it. And it comes from the
        // table,
        // because stock may have changed since the decision.
        Answer answer = answerTo(purchase);
        manager.reply(request, answer, tx);
        out.println(
                "  inventory   " + (isNew ? "decides " + purchase : "has seen " + purchase.number() + ", and repeats")
                        + ": " + answer.status());
    }

    private static void allocate(Connection connection, Purchase purchase) throws SQLException {
        int updated = Sql.update(
                connection,
                "UPDATE stock SET quantity = quantity - ? WHERE part = ? AND quantity >= ?",
                purchase.quantity(),
                purchase.part(),
                purchase.quantity());
        Status status = updated == 1 ? Status.ALLOCATED : Status.OUT_OF_STOCK;
        Sql.update(connection, "INSERT INTO answers VALUES (?, ?)", purchase.number(), status.name());
    }

    private Answer answerTo(Purchase purchase) throws SQLException {
        return Sql.query(
                        database,
                        "SELECT status FROM answers WHERE number = ?",
                        row -> new Answer(purchase.number(), Status.valueOf(row.getString(1))),
                        purchase.number())
                .get(0);
    }

    List<Answer> answers() throws SQLException {
        return Sql.query(
                database,
                "SELECT number, status FROM answers ORDER BY number",
                row -> new Answer(row.getString(1), Status.valueOf(row.getString(2))));
    }

    Map<String, Integer> stock() throws SQLException {
        Map<String, Integer> stock = new TreeMap<>();
        Sql.query(database, "SELECT part, quantity FROM stock", row -> Map.entry(row.getString(1), row.getInt(2)))
                .forEach(part -> stock.put(part.getKey(), part.getValue()));
        return stock;
    }
}
