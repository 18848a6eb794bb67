package io.lanner.examples.purchasing;

import io.lanner.Listener;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.QueueOptions;
import io.lanner.jta.Jta;
import jakarta.transaction.TransactionManager;
import java.io.PrintStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import javax.sql.DataSource;

/**
 * Keeps a table of purchases in step with the queues by XA: a row and its message commit together or not at all. Both are on
 * this machine, so a commit never waits for inventory.
 */
final class Purchasing {
    record Row(Purchase purchase, Status status) {}

    private final DataSource database;
    private final EnlistedConnections connections;

    private final Jta jta;
    private final MessageQueue requests;
    private final MessageQueue answers;
    private final PrintStream out;

    Purchasing(
            QueueManager manager,
            DataSource database,
            EnlistedConnections connections,
            TransactionManager coordinator,
            PrintStream out) {
        this.database = database;
        this.connections = connections;

        this.jta = new Jta(manager, coordinator);
        this.requests = manager.queue("inventory/private$/" + Inventory.REQUESTS);
        this.answers = manager.ensureQueue("answers", QueueOptions.transactional());
        this.out = out;
    }

    void createTable() throws SQLException {
        try (Connection connection = database.getConnection()) {
            Sql.update(
                    connection,
                    "CREATE TABLE IF NOT EXISTS purchases (number VARCHAR(20) PRIMARY KEY, part VARCHAR(20) NOT NULL,"
                            + " quantity INT NOT NULL, status VARCHAR(20) NOT NULL)");
        }
    }

    void buy(Purchase purchase) throws Exception {
        jta.inTransaction(transaction -> {
            Connection connection = connections.open();
            // Sending first is safe. If the insert fails, the request never leaves.
            requests.send(requests.builder(purchase).responseQueue(answers).build(), transaction);
            Sql.update(
                    connection,
                    "INSERT INTO purchases VALUES (?, ?, ?, ?)",
                    purchase.number(),
                    purchase.part(),
                    purchase.quantity(),
                    Status.REQUESTED.name());
        });
    }

    /** Each answer leaves its queue in the XA transaction that updates its row. */
    Listener listenForAnswers() {
        return answers.listen(jta.handler((message, tx) -> recordAnswer(message)));
    }

    private void recordAnswer(Message message) throws Exception {
        Answer answer = message.body(Answer.class);
        int updated = Sql.update(
                connections.open(),
                "UPDATE purchases SET status = ? WHERE number = ? AND status = ?",
                answer.status().name(),
                answer.number(),
                Status.REQUESTED.name());
        if (updated == 0) {
            // Worth a retry: a request can be answered before the other half of its commit has reached the table.
            throw new IllegalStateException(answer.number() + " is not waiting for an answer");
        }
        out.println("  purchasing  records " + answer.number() + " as " + answer.status());
    }

    List<Row> rows() throws SQLException {
        return Sql.query(
                database,
                "SELECT number, part, quantity, status FROM purchases ORDER BY number",
                row -> new Row(
                        new Purchase(row.getString(1), row.getString(2), row.getInt(3)),
                        Status.valueOf(row.getString(4))));
    }
}
