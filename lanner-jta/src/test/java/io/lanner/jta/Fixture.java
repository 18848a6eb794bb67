package io.lanner.jta;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.QueueOptions;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.embedded.Host;
import jakarta.transaction.TransactionManager;
import java.nio.file.Path;
import java.sql.Connection;
import javax.sql.XAConnection;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a subclass's tests over each kind of connection, with a new queue manager and an empty database. */
@ParameterizedClass
@EnumSource(Fixture.Link.class)
@ExtendWith(QuietLogs.class)
abstract class Fixture {
    enum Link {
        EMBEDDED,
        TCP
    }

    @Parameter
    Link link;

    @TempDir
    Path temporary;

    final TransactionManager coordinator = Narayana.shared();
    Database database;
    QueueManager manager;
    Jta jta;
    MessageQueue orders;
    MessageQueue picks;

    private Host host;
    private XAConnection xa;
    private Connection connection;

    @BeforeEach
    void start() throws Exception {
        database = Postgres.empty().database();
        xa = database.connectXa();
        connection = xa.getConnection();
        host = Host.start(temporary.resolve("data"), EmbeddedOptions.defaults().withName("store-7"));
        manager = link == Link.TCP ? QueueManager.connect(temporary.resolve("data")) : host.connect();
        jta = new Jta(manager, coordinator);
        orders = manager.createQueue("orders", QueueOptions.transactional());
        picks = manager.createQueue("picks", QueueOptions.transactional());
    }

    @AfterEach
    void stop() throws Exception {
        if (manager != null) { // Null if the test was skipped.
            manager.close();
            host.close();
            xa.close();
        }
    }

    /** In this thread's JTA transaction. There is one connection, so one transaction at a time may do it. */
    void insert(String body) throws Exception {
        assertThat(coordinator.getTransaction().enlistResource(xa.getXAResource()))
                .isTrue();
        Database.insert(connection, body);
    }
}
