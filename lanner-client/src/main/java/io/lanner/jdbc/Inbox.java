package io.lanner.jdbc;

import io.lanner.Message;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.address.Address;
import io.lanner.core.address.Relocation;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import javax.sql.DataSource;

/**
 * Notes each message's id in a table, in the database transaction that does its work. If the program dies before the message
 * is removed, the work is skipped when it comes again. Thread-safe.
 *
 * <p>Send messages after {@link #once}, not within it: they have to be sent again whenever the message comes again.
 */
public final class Inbox {
    /** Standard SQL, for a migration of your own. */
    public static final String TABLE =
            "CREATE TABLE lanner_inbox (consumer VARCHAR(100) NOT NULL, queue_path VARCHAR(400) NOT NULL, message_id VARCHAR(48) NOT NULL,"
                    + " handled_ms BIGINT NOT NULL, PRIMARY KEY (consumer, queue_path, message_id))";

    private static final String ROW = " WHERE consumer = ? AND queue_path = ? AND message_id = ?";
    private static final int CONSUMER_CHARS = 100;

    /** It must neither commit nor close the connection. */
    @FunctionalInterface
    public interface Work<E extends Exception> {
        void run(Connection connection) throws E, SQLException;
    }

    private final DataSource database;
    private final String consumer;

    /** Programs that share the work of one queue have to share the consumer's name. */
    public Inbox(DataSource database, String consumer) {
        this.database = database;
        this.consumer =
                Limits.checkLength(consumer, CONSUMER_CHARS, "the consumer's name", ErrorCode.INVALID_PARAMETER);
    }

    /** Makes {@link #TABLE} unless it is there. */
    public void createTable() throws SQLException {
        try (Connection connection = database.getConnection();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(true);
            try {
                statement.execute(TABLE);
            } catch (SQLException perhapsThere) {
                try {
                    statement.execute("SELECT handled_ms FROM lanner_inbox WHERE 1 = 0");
                } catch (SQLException missing) {
                    perhapsThere.addSuppressed(missing);
                    throw perhapsThere;
                }
            }
        }
    }

    /**
     * Runs the work and commits it, and says so; false if that has been done for this message before. While a rival is at work
     * on the same message it waits.
     */
    public <E extends Exception> boolean once(Message message, Work<E> work) throws E, SQLException {
        try (Connection connection = database.getConnection();
                LocalTransaction transaction = new LocalTransaction(connection)) {
            if (!claim(connection, message)) {
                return false;
            }
            work.run(connection);
            // After an error that the work has swallowed, some databases commit by rolling back, and say nothing.
            if (!isNoted(connection, message)) {
                throw new SQLException("the work has rolled back the inbox's transaction");
            }
            transaction.commit();
            return true;
        }
    }

    /** Drops this consumer's older notes, and returns how many. Keep them for as long as a message might be resent. */
    public int forgetOlderThan(Duration age) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement delete =
                        connection.prepareStatement("DELETE FROM lanner_inbox WHERE consumer = ? AND handled_ms < ?")) {
            connection.setAutoCommit(true);
            delete.setString(1, consumer);
            delete.setLong(2, System.currentTimeMillis() - age.toMillis());
            return delete.executeUpdate();
        }
    }

    /** Comes before the work, so that a rival with the same message waits for the key. */
    private boolean claim(Connection connection, Message message) throws SQLException {
        if (isNoted(connection, message)) {
            return false;
        }
        try {
            note(connection, message);
            return true;
        } catch (SQLException refused) {
            // Databases differ in how they report a duplicate key, so look whether a rival has won.
            try {
                connection.rollback();
                if (isNoted(connection, message)) {
                    return false;
                }
            } catch (SQLException also) {
                refused.addSuppressed(also);
            }
            throw refused;
        }
    }

    private boolean isNoted(Connection connection, Message message) throws SQLException {
        try (PreparedStatement select = connection.prepareStatement("SELECT 1 FROM lanner_inbox" + ROW);
                ResultSet rows = forMessage(select, message).executeQuery()) {
            return rows.next();
        }
    }

    private void note(Connection connection, Message message) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement(
                "INSERT INTO lanner_inbox (consumer, queue_path, message_id, handled_ms) VALUES (?, ?, ?, ?)")) {
            forMessage(insert, message).setLong(4, System.currentTimeMillis());
            insert.executeUpdate();
        }
    }

    /** The copies of a send to several queues share its id, so the queue is part of the key, without the machine's name. */
    private PreparedStatement forMessage(PreparedStatement statement, Message message) throws SQLException {
        statement.setString(1, consumer);
        statement.setString(2, Address.fold(Relocation.asLocal(message.destinationQueue())));
        statement.setString(3, message.id().toString());
        return statement;
    }
}
