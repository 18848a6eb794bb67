package io.lanner.jdbc;

import java.sql.Connection;
import java.sql.SQLException;

/** A transaction on a borrowed connection. Closing rolls back what is left, and restores the connection's mode. */
final class LocalTransaction implements AutoCloseable {
    private final Connection connection;
    private final boolean autoCommit;

    LocalTransaction(Connection connection) throws SQLException {
        this.connection = connection;
        this.autoCommit = connection.getAutoCommit();
        connection.setAutoCommit(false);
    }

    void commit() throws SQLException {
        connection.commit();
    }

    @Override
    public void close() throws SQLException {
        if (!connection.isClosed()) {
            connection.rollback();
            connection.setAutoCommit(autoCommit);
        }
    }
}
