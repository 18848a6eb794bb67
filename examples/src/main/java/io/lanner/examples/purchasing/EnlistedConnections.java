package io.lanner.examples.purchasing;

import jakarta.transaction.RollbackException;
import jakarta.transaction.Synchronization;
import jakarta.transaction.SystemException;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.XAConnection;
import javax.sql.XADataSource;

/** Takes a database into JTA transactions. In a larger program a connection pool with XA support does this. */
final class EnlistedConnections {
    private final XADataSource database;
    private final TransactionManager coordinator;

    EnlistedConnections(XADataSource database, TransactionManager coordinator) {
        this.database = database;
        this.coordinator = coordinator;
    }

    /** A new connection in this thread's transaction. Leave it open: the coordinator needs it to commit. */
    Connection open() throws SQLException, SystemException, RollbackException {
        Transaction transaction = coordinator.getTransaction();
        XAConnection physical = database.getXAConnection();
        try {
            transaction.registerSynchronization(new CloseAfterwards(physical));
        } catch (SystemException | RollbackException | RuntimeException e) {
            physical.close();
            throw e;
        }
        Connection connection = physical.getConnection();
        if (!transaction.enlistResource(physical.getXAResource())) {
            throw new SystemException("the coordinator refused the database");
        }
        return connection;
    }

    private record CloseAfterwards(XAConnection connection) implements Synchronization {
        @Override
        public void beforeCompletion() {}

        @Override
        public void afterCompletion(int status) {
            try {
                connection.close();
            } catch (SQLException e) {
                System.getLogger(EnlistedConnections.class.getName()).log(Level.WARNING, "A connection stays open", e);
            }
        }
    }
}
