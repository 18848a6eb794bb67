package io.lanner.spring;

import static io.lanner.spring.Applications.bodies;
import static io.lanner.spring.Applications.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.arjuna.ats.arjuna.common.ObjectStoreEnvironmentBean;
import com.arjuna.ats.arjuna.common.Uid;
import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.ats.arjuna.common.recoveryPropertyManager;
import com.arjuna.ats.arjuna.recovery.RecoveryManager;
import com.arjuna.ats.internal.jta.recovery.arjunacore.XARecoveryModule;
import com.arjuna.ats.jta.common.jtaPropertyManager;
import com.arjuna.ats.jta.xa.XidImple;
import com.arjuna.common.internal.util.propertyservice.BeanPopulator;
import io.lanner.Message;
import io.lanner.QueueManager;
import io.lanner.QueueXaResource;
import io.lanner.junit.ManagerDirectory;
import io.lanner.junit.QueueManagerPerTest;
import jakarta.transaction.RollbackException;
import jakarta.transaction.SystemException;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.XAConnection;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.UnexpectedRollbackException;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.jta.JtaTransactionManager;

/** Narayana coordinates H2 and a queue manager that is reached over TCP. */
@ExtendWith(QueueManagerPerTest.class)
class JtaTransactionsTest {
    private final QueueManager manager;
    private final Ledger ledger;
    private final ApplicationContextRunner application;

    JtaTransactionsTest(QueueManager manager, @ManagerDirectory Path directory) throws SQLException {
        this.manager = manager;
        this.ledger = new Ledger(directory.getFileName().toString());
        this.application = Applications.connectedTo(directory)
                .withUserConfiguration(Coordinator.class)
                .withBean(Scopes.class)
                .withBean(Ledger.class, () -> ledger);
    }

    @BeforeAll
    static void configureNarayana(@TempDir Path log) throws Exception {
        BeanPopulator.getDefaultInstance(ObjectStoreEnvironmentBean.class).setObjectStoreDir(log.toString());
        for (String store : List.of("communicationStore", "stateStore")) {
            BeanPopulator.getNamedInstance(ObjectStoreEnvironmentBean.class, store)
                    .setObjectStoreDir(log.toString());
        }
        arjPropertyManager.getCoreEnvironmentBean().setNodeIdentifier("test");
        arjPropertyManager
                .getCoreEnvironmentBean()
                .setProcessImplementationClassName("com.arjuna.ats.internal.arjuna.utils.UuidProcessId");
        arjPropertyManager.getCoordinatorEnvironmentBean().setTransactionStatusManagerEnable(false);
        recoveryPropertyManager.getRecoveryEnvironmentBean().setRecoveryListener(false);
        jtaPropertyManager.getJTAEnvironmentBean().setXaRecoveryNodes(List.of("test"));
        jtaPropertyManager.getJTAEnvironmentBean().setOrphanSafetyInterval(0);
        RecoveryManager.manager(RecoveryManager.DIRECT_MANAGEMENT);
    }

    @AfterAll
    static void stopNarayana() {
        RecoveryManager.manager().terminate();
    }

    @Test
    void aRowAndAMessageCommitTogether() {
        application.run(context -> {
            context.getBean(Scopes.class).required(() -> {
                ledger.insert("order");
                context.getBean(LannerTemplate.class).send("out", "order");
                assertThat(bodies(manager, "out")).isEmpty();
            });

            assertThat(context).doesNotHaveBean(LannerTransactionManager.class);
            assertThat(ledger.rows()).containsExactly("order");
            assertThat(bodies(manager, "out")).containsExactly("order");
        });
    }

    @Test
    void aRollbackUndoesBothButNotWhatWasSetApart() {
        application.run(context -> {
            Scopes scopes = context.getBean(Scopes.class);
            LannerTemplate lanner = context.getBean(LannerTemplate.class);

            scopes.required(() -> {
                ledger.insert("order");
                lanner.send("out", "before");
                scopes.requiresNew(() -> lanner.send("out", "new"));
                scopes.notSupported(() -> lanner.send("out", "unsupported"));
                lanner.send("out", "after");
                Scopes.markRollbackOnly();
            });

            assertThat(ledger.rows()).isEmpty();
            assertThat(bodies(manager, "out")).containsExactly("new", "unsupported");
        });
    }

    @Test
    void aSendThatIsRefusedTakesTheRowWithIt() {
        application.run(context -> {
            assertThatThrownBy(() -> context.getBean(Scopes.class).required(() -> {
                        ledger.insert("order");
                        context.getBean(LannerTemplate.class).send("missing", "order");
                    }))
                    .isInstanceOf(UnexpectedRollbackException.class);

            assertThat(ledger.rows()).isEmpty();
        });
    }

    static class ThirdTime {
        @Autowired
        Ledger ledger;

        @Autowired
        LannerTemplate lanner;

        @Transactional
        @LannerListener(queue = "in", backOff = "1ms")
        void take(Message message) throws IOException {
            ledger.insert("delivery " + message.deliveryCount());
            lanner.send("out", "delivery " + message.deliveryCount());
            if (message.deliveryCount() == 1) {
                throw new IOException("checked, so @Transactional alone would commit");
            }
            if (message.deliveryCount() == 2) {
                Scopes.markRollbackOnly();
            }
        }
    }

    @Test
    void aListenersReceiveRowAndSendCommitOnce() {
        application.withBean(ThirdTime.class).run(context -> {
            manager.queue("in").send("order");

            eventually(() -> assertThat(bodies(manager, "out")).containsExactly("delivery 3"));
            eventually(() -> assertThat(ledger.rows()).containsExactly("delivery 3"));
            assertThat(manager.queue("in").info().count()).isZero();
        });
    }

    @Test
    void recoveryRollsBackWhatWasPreparedAndNeverDecided() throws Exception {
        Xid xid = new XidImple(new Uid(), true, null);
        QueueXaResource resource = manager.xaResource();
        resource.start(xid, XAResource.TMNOFLAGS);
        manager.createQueue("out").send("in doubt", resource.transaction());
        resource.end(xid, XAResource.TMSUCCESS);
        resource.prepare(xid);
        scanForRecovery();
        assertThat(manager.prepared().list()).hasSize(1);

        application.run(context -> eventually(() -> {
            scanForRecovery();
            assertThat(manager.prepared().list()).isEmpty();
        }));

        assertThat(bodies(manager, "out")).isEmpty();
    }

    private static void scanForRecovery() {
        XARecoveryModule module = XARecoveryModule.getRegisteredXARecoveryModule();
        module.periodicWorkFirstPass();
        module.periodicWorkSecondPass();
    }

    @Configuration(proxyBeanMethods = false)
    static class Coordinator {
        @Bean
        PlatformTransactionManager transactionManager() {
            return new JtaTransactionManager(
                    com.arjuna.ats.jta.UserTransaction.userTransaction(),
                    com.arjuna.ats.jta.TransactionManager.transactionManager());
        }
    }

    /** A table that enlists itself, as a pool for XA would. The context closes it. */
    static final class Ledger implements AutoCloseable {
        private final JdbcDataSource source = new JdbcDataSource();
        private final List<XAConnection> opened = new CopyOnWriteArrayList<>();

        Ledger(String name) throws SQLException {
            source.setURL("jdbc:h2:mem:" + name);
            opened.add(source.getXAConnection()); // The database lasts while one is open.
            new JdbcTemplate(source).execute("create table ledger (entry varchar(20))");
        }

        void insert(String entry) {
            try {
                XAConnection connection = source.getXAConnection();
                opened.add(connection);
                try (PreparedStatement insert =
                        connection.getConnection().prepareStatement("insert into ledger values (?)")) {
                    com.arjuna.ats.jta.TransactionManager.transactionManager()
                            .getTransaction()
                            .enlistResource(connection.getXAResource());
                    insert.setString(1, entry);
                    insert.executeUpdate();
                }
            } catch (SQLException | SystemException | RollbackException e) {
                throw new IllegalStateException(e);
            }
        }

        List<String> rows() {
            return new JdbcTemplate(source).queryForList("select entry from ledger", String.class);
        }

        @Override
        public void close() throws SQLException {
            for (XAConnection connection : opened) {
                connection.close();
            }
        }
    }
}
