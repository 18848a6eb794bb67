package io.lanner.spring;

import static io.lanner.spring.Applications.bodies;
import static io.lanner.spring.Applications.eventually;
import static io.lanner.spring.Applications.next;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.Message;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.TransactionManager;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.Assert;

/** An application with a database whose transactions Lanner cannot join. */
class JdbcTransactionsTest {
    private final ApplicationContextRunner application;

    JdbcTransactionsTest(@TempDir Path directory) {
        application = Applications.embeddedIn(directory)
                .withPropertyValues("spring.autoconfigure.exclude=")
                .withBean(Scopes.class);
    }

    @Test
    void theDatabaseKeepsItsTransactionManager() {
        application.run(context ->
                assertThat(context).getBean(TransactionManager.class).isInstanceOf(JdbcTransactionManager.class));
    }

    @Test
    void aCallInsideItsTransactionIsRefusedUnlessItStandsAlone() {
        application.run(context -> {
            LannerTemplate lanner = context.getBean(LannerTemplate.class);
            Scopes scopes = context.getBean(Scopes.class);

            scopes.required(() -> {
                assertThatThrownBy(() -> lanner.send("out", "not atomic"))
                        .isInstanceOf(IllegalTransactionStateException.class)
                        .hasMessageContainingAll("JtaTransactionManager", "standalone()");
                assertThatThrownBy(() -> lanner.receive("in", Duration.ZERO))
                        .isInstanceOf(IllegalTransactionStateException.class);
                lanner.standalone().send("out", "alone");
                scopes.notSupported(() -> lanner.send("out", "outside"));
                Scopes.markRollbackOnly();
            });

            assertThat(bodies(context.getBean(QueueManager.class), "out")).containsExactly("alone", "outside");
        });
    }

    record Around(LannerTemplate lanner, Scopes scopes) {
        @LannerListener(queue = "in", backOff = "1ms")
        void take(Message message) {
            assertThat(TransactionSynchronizationManager.isActualTransactionActive())
                    .isFalse();
            scopes.required(() -> {
                assertThatThrownBy(() -> lanner.send("out", "inside"))
                        .isInstanceOf(IllegalTransactionStateException.class);
                Scopes.markRollbackOnly(); // A service's rollback is the listener's to judge.
            });
            lanner.send("out", "delivery " + message.deliveryCount());
            Assert.state(message.isRedelivered(), "on purpose");
        }
    }

    @Test
    void aListenerJoinsItsOwnTransactionOnlyOutsideTheDatabases() {
        application.withBean(Around.class).run(context -> {
            context.getBean(LannerTemplate.class).send("in", "order");

            assertThat(next(context.getBean(QueueManager.class), "out").bodyText())
                    .isEqualTo("delivery 2");
        });
    }

    static class Recorder {
        @Autowired
        JdbcTemplate database;

        @Autowired
        QueueManager manager;

        @Transactional
        @LannerListener(queue = "in", backOff = "1ms")
        void take(Message message, Transaction transaction) {
            database.update("insert into deliveries values (?)", message.deliveryCount());
            manager.queue("out").send("delivery " + message.deliveryCount(), transaction);
            if (!message.isRedelivered()) {
                Scopes.markRollbackOnly();
            }
        }
    }

    @Test
    void aListenerWhoseDatabaseWorkIsRolledBackDoesNotConsume() {
        application.withBean(Recorder.class).run(context -> {
            JdbcTemplate database = context.getBean(JdbcTemplate.class);
            QueueManager manager = context.getBean(QueueManager.class);
            database.execute("create table deliveries (delivery int)");

            manager.queue("in").send("order");

            eventually(() -> assertThat(bodies(manager, "out")).containsExactly("delivery 2"));
            assertThat(database.queryForList("select * from deliveries", Integer.class))
                    .containsExactly(2);
        });
    }
}
