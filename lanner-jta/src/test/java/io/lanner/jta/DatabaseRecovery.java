package io.lanner.jta;

import com.arjuna.ats.internal.jta.recovery.arjunacore.XARecoveryModule;
import com.arjuna.ats.jta.recovery.XAResourceRecoveryHelper;
import java.sql.SQLException;
import javax.sql.XAConnection;
import javax.transaction.xa.XAResource;

/** The database's counterpart of {@link NarayanaRecovery}. */
final class DatabaseRecovery implements XAResourceRecoveryHelper, AutoCloseable {
    private final Database database;
    private XAConnection connection;

    private DatabaseRecovery(Database database) {
        this.database = database;
    }

    static DatabaseRecovery register(Database database) {
        DatabaseRecovery recovery = new DatabaseRecovery(database);
        XARecoveryModule.getRegisteredXARecoveryModule().addXAResourceRecoveryHelper(recovery);
        return recovery;
    }

    @Override
    public boolean initialise(String properties) {
        return true;
    }

    @Override
    public XAResource[] getXAResources() throws SQLException {
        if (!isConnected()) {
            connection = database.connectXa();
        }
        return new XAResource[] {connection.getXAResource()};
    }

    private boolean isConnected() {
        try {
            return connection != null && connection.getConnection().isValid(30);
        } catch (SQLException lost) {
            return false;
        }
    }

    @Override
    public void close() throws SQLException {
        XARecoveryModule.getRegisteredXARecoveryModule().removeXAResourceRecoveryHelper(this);
        if (connection != null) {
            connection.close();
        }
    }
}
