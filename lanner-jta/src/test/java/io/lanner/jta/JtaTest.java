package io.lanner.jta;

import static io.lanner.jta.Checks.PATIENCE;
import static io.lanner.jta.Checks.assertFails;
import static io.lanner.jta.Checks.drain;
import static io.lanner.jta.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.arjuna.ats.arjuna.coordinator.TxControl;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.core.ErrorCode;
import io.lanner.core.QueueOptions;
import io.lanner.embedded.Embedded;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.jta.KillPoint.Phase;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class JtaTest extends Fixture {
    @Test
    void withNoTransactionACallFails() {
        assertFails(ErrorCode.TRANSACTION_USAGE, () -> picks.send("pick", jta.current()));

        assertThat(drain(picks)).isEmpty();
    }

    @Test
    void withADisabledCoordinatorACallFails() throws Exception {
        TxControl.disable();
        try {
            coordinator.begin(); // Begins nothing, and says nothing.
            assertFails(ErrorCode.TRANSACTION_USAGE, () -> picks.send("pick", jta.current()));
        } finally {
            TxControl.enable();
        }

        assertThat(drain(picks)).isEmpty();
    }

    @Test
    void aTransactionThatIsMarkedForRollbackCannotBeJoined() throws Exception {
        coordinator.begin();
        coordinator.setRollbackOnly();

        assertFails(ErrorCode.TRANSACTION_ENLIST, jta::current);

        coordinator.rollback();
    }

    @Test
    void aTransactionThatIsMarkedForRollbackAfterItWasJoinedTakesNoMoreCalls() throws Exception {
        coordinator.begin();
        picks.send("before", jta.current());
        coordinator.setRollbackOnly();

        assertFails(ErrorCode.TRANSACTION_ENLIST, () -> picks.send("after", jta.current()));

        assertThatThrownBy(coordinator::commit).isInstanceOf(RollbackException.class);
        assertThat(drain(picks)).isEmpty();
    }

    @Test
    void aTimeoutGivesTheMessageBackAndLaterCallsFail() throws Exception {
        orders.send("order");
        coordinator.setTransactionTimeout(1);
        coordinator.begin();
        coordinator.setTransactionTimeout(0);
        Transaction transaction = jta.current();
        picks.send(orders.receive(transaction), transaction);

        eventually(() -> assertThat(coordinator.getStatus()).isEqualTo(Status.STATUS_ROLLEDBACK));

        assertFails(ErrorCode.TRANSACTION_ENLIST, jta::current);
        assertFails(ErrorCode.TRANSACTION_USAGE, () -> picks.send("late", transaction));
        assertThatThrownBy(coordinator::commit).isInstanceOf(RollbackException.class);
        assertThat(orders.receive(PATIENCE)).isPresent();
        assertThat(drain(picks)).isEmpty();
    }

    @Test
    void aSuspendedTransactionKeepsItsWorkApart() throws Exception {
        coordinator.begin();
        picks.send("outer 1", jta.current());
        insert("outer");
        jakarta.transaction.Transaction outer = coordinator.suspend();
        assertFails(ErrorCode.TRANSACTION_USAGE, jta::current);

        coordinator.begin();
        picks.send("inner, committed", jta.current());
        coordinator.commit();
        coordinator.begin();
        picks.send("inner, rolled back", jta.current());
        coordinator.rollback();
        assertThat(drain(picks)).containsExactly("inner, committed");

        coordinator.resume(outer);
        picks.send("outer 2", jta.current());
        coordinator.commit();
        assertThat(drain(picks)).containsExactly("outer 1", "outer 2");
        assertThat(database.rows()).containsExactly("outer");
    }

    @Test
    void aQueueManagerAloneCommitsInOnePhase() throws Exception {
        List<Object> prepares = new ArrayList<>();
        Jta watched = new Jta(manager, new Gate(Phase.UNPREPARED, prepares::add).around(coordinator));
        orders.send("order");

        coordinator.begin();
        Transaction transaction = watched.current();
        picks.send(orders.receive(transaction), transaction);
        coordinator.commit();

        assertThat(prepares).isEmpty();
        assertThat(drain(picks)).containsExactly("order");
        assertThat(orders.info().count()).isZero();
    }

    @Test
    void aRefusedSendRollsTheDatabaseBackAndIsNamedInTheFailure() throws Exception {
        orders.send("order");
        coordinator.begin();
        insert("order");
        manager.queue("typo").send(orders.receive(jta.current()), jta.current());

        assertThatThrownBy(coordinator::commit)
                .isInstanceOf(RollbackException.class)
                .hasStackTraceContaining("typo");

        assertThat(database.rows()).isEmpty();
        assertThat(database.inDoubt()).isEmpty();
        assertThat(orders.receive(PATIENCE)).isPresent();
    }

    @Test
    void aDatabaseThatRefusesToPrepareRollsThePreparedQueueManagerBack() throws Exception {
        database.execute("ALTER TABLE handled ADD UNIQUE (body) DEFERRABLE INITIALLY DEFERRED");
        orders.send("order");
        coordinator.begin();
        picks.send(orders.receive(jta.current()), jta.current());
        insert("twice");
        insert("twice");

        assertThatThrownBy(coordinator::commit).isInstanceOf(RollbackException.class);

        assertThat(manager.prepared().list()).isEmpty();
        assertThat(drain(picks)).isEmpty();
        assertThat(drain(orders)).containsExactly("order");
    }

    @Test
    void twoJtasOfOneManagerShareABranchAndASynchronizationCanStillSend() throws Exception {
        coordinator.begin();
        insert("row");
        picks.send("first", jta.current());
        picks.send("second", new Jta(manager, coordinator).current());
        coordinator.getTransaction().registerSynchronization(new Synchronization() {
            @Override
            public void beforeCompletion() {
                picks.send("flushed", jta.current());
            }

            @Override
            public void afterCompletion(int status) {}
        });
        coordinator.commit();

        assertThat(drain(picks)).containsExactly("first", "second", "flushed");
    }

    @Test
    void aPendingTransactionIsAdoptedOnlyAsTheManagersFirstPart() throws Exception {
        orders.send("order");
        try (Transaction received = manager.begin();
                Transaction another = manager.begin()) {
            String order = orders.receive(received).bodyText();
            coordinator.begin();
            jta.adopt(received);
            assertFails(ErrorCode.TRANSACTION_USAGE, () -> jta.adopt(another));
            assertFails(ErrorCode.TRANSACTION_USAGE, received::commit);
            insert(order);
            coordinator.commit();
        }

        assertThat(database.rows()).containsExactly("order");
        assertThat(orders.info().count()).isZero();
    }

    @Test
    void anotherMachinesQueuesTakePart() throws Exception {
        try (QueueManager warehouse = Embedded.open(
                temporary.resolve("warehouse"), EmbeddedOptions.defaults().withName("warehouse"))) {
            MessageQueue there = warehouse.createQueue("picks", QueueOptions.transactional());
            MessageQueue returns = warehouse.createQueue("returns", QueueOptions.transactional());
            returns.send("return");
            manager.machines().join(warehouse.machines().invite());
            MessageQueue remote = manager.queue("warehouse/private$/picks");
            database.execute("ALTER TABLE handled ADD UNIQUE (body) DEFERRABLE INITIALLY DEFERRED");

            coordinator.begin();
            remote.send("committed", jta.current());
            insert(manager.queue("warehouse/private$/returns")
                    .receive(jta.current())
                    .bodyText());
            coordinator.commit();
            coordinator.begin();
            remote.send("prepared and rolled back", jta.current());
            insert("return");
            assertThatThrownBy(coordinator::commit).isInstanceOf(RollbackException.class);

            eventually(() -> assertThat(
                            manager.status().outgoing() + returns.info().count())
                    .isZero());
            assertThat(drain(there)).containsExactly("committed");
            assertThat(database.rows()).containsExactly("return");
        }
    }

    @Test
    void aCallThatNamesNoTransactionInsideOneIsRefusedAndRollsItBack() throws Exception {
        assertThatThrownBy(() -> jta.inTransaction(tx -> {
                    picks.send("named", tx);
                    picks.send("forgotten");
                }))
                .hasMessageContaining("does not name it");
        jta.inTransaction(tx -> picks.send("next", tx));

        assertThat(drain(picks)).containsExactly("next");
    }
}
