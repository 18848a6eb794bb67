package io.lanner.jta;

import static io.lanner.jta.Checks.drain;
import static io.lanner.jta.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.embedded.Embedded;
import io.lanner.jdbc.Inbox;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The inbox is the client's, and is tested here because the database is. */
class InboxTest {
    @TempDir
    Path temporary;

    private Database database;
    private QueueManager manager;
    private MessageQueue orders;
    private Inbox inbox;
    private Message order;

    @BeforeEach
    void start() throws Exception {
        database = Postgres.empty().database();
        inbox = new Inbox(database.source(), "billing");
        inbox.createTable();
        manager = Embedded.open(temporary.resolve("data"));
        orders = manager.createQueue("orders");
        orders.send("order");
        order = orders.peek();
    }

    @AfterEach
    void stop() {
        if (manager != null) {
            manager.close();
        }
    }

    private static Inbox.Work<RuntimeException> inserting(String body) {
        return connection -> Database.insert(connection, body);
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Test
    void aDeathBetweenTheCommitAndTheRemovalRepeatsNoWork() throws Exception {
        MessageQueue picks = manager.createQueue("picks");
        try (Child consumer = new Child(temporary, InboxProgram.class, "data", database.url())) {
            consumer.expect("committed");
            consumer.kill();
        }
        assertThat(database.rows()).containsExactly("order");

        manager.inTransaction(transaction -> {
            Message again = orders.receive(transaction);
            assertThat(again.isRedelivered()).isTrue();
            assertThat(inbox.once(again, inserting("again"))).isFalse();
            picks.send(again.bodyText(), transaction);
        });

        assertThat(database.rows()).containsExactly("order");
        assertThat(drain(picks)).containsExactly("order");
    }

    @Test
    void aRivalWaitsAndThenSkipsTheWork() throws Exception {
        FutureTask<Boolean> rival = new FutureTask<>(() -> inbox.once(order, inserting("rival")));

        assertThat(inbox.once(order, connection -> {
                    Database.insert(connection, "first");
                    startAndSeeWaiting(rival);
                }))
                .isTrue();

        assertThat(rival.get()).isFalse();
        assertThat(database.rows()).containsExactly("first");
    }

    @Test
    void aRivalDoesTheWorkIfTheFirstFails() throws Exception {
        FutureTask<Boolean> rival = new FutureTask<>(() -> inbox.once(order, inserting("rival")));

        assertThatThrownBy(() -> inbox.once(order, connection -> {
                    Database.insert(connection, "first");
                    startAndSeeWaiting(rival);
                    throw new IOException("no such article");
                }))
                .hasMessage("no such article");

        assertThat(rival.get()).isTrue();
        assertThat(database.rows()).containsExactly("rival");
    }

    private void startAndSeeWaiting(Runnable rival) {
        new Thread(rival).start();
        eventually(() -> assertThat(database.column("SELECT pid FROM pg_locks WHERE NOT granted"))
                .hasSize(1));
    }

    @Test
    void anErrorThatTheWorkSwallowsIsNoSuccess() throws Exception {
        assertThatThrownBy(() -> inbox.once(order, connection -> {
                    Database.insert(connection, "lost");
                    assertThatThrownBy(() -> execute(connection, "SELECT 1 / 0"))
                            .isInstanceOf(SQLException.class);
                }))
                .isInstanceOf(SQLException.class);

        assertThat(inbox.once(order, inserting("again"))).isTrue();
        assertThat(database.rows()).containsExactly("again");
    }

    @Test
    void workThatRollsBackIsNoSuccess() throws Exception {
        assertThatThrownBy(() -> inbox.once(order, connection -> {
                    connection.rollback();
                    Database.insert(connection, "without a note");
                }))
                .hasMessageContaining("rolled back");

        assertThat(database.rows()).isEmpty();
    }

    @Test
    void theWorksFailureIsReportedAlsoIfTheConnectionIsLost() {
        assertThatThrownBy(() -> inbox.once(order, connection -> {
                    database.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                            + " WHERE state = 'idle in transaction'");
                    eventually(() -> assertThat(database.column(
                                    "SELECT pid FROM pg_stat_activity WHERE state = 'idle in transaction'"))
                            .isEmpty());
                    throw new IOException("no such article");
                }))
                .hasMessage("no such article");
    }

    @Test
    void eachConsumerAndEachCopyOfASendCountsForItself() throws Exception {
        MessageQueue east = manager.createQueue("east");
        MessageQueue west = manager.createQueue("west");
        manager.queueList("east", "west").send("to both");

        inbox.once(east.peek(), inserting("east"));
        inbox.once(west.peek(), inserting("west"));
        inbox.once(manager.queue("EAST").peek(), inserting("east again"));
        new Inbox(database.source(), "audit").once(east.peek(), inserting("audit"));

        assertThat(database.rows()).containsExactly("east", "west", "audit");
    }

    @Test
    void onlyThisConsumersOldNotesAreForgotten() throws Exception {
        Inbox audit = new Inbox(database.source(), "audit");
        audit.createTable();
        inbox.once(orders.receive(), inserting("old"));
        audit.once(order, inserting("audit"));
        database.execute("UPDATE lanner_inbox SET handled_ms = handled_ms - 2 * 86400000");
        orders.send("recent");
        inbox.once(orders.peek(), inserting("recent"));

        assertThat(inbox.forgetOlderThan(Duration.ofDays(1))).isEqualTo(1);

        inbox.once(order, inserting("old again"));
        audit.once(order, inserting("audit again"));
        inbox.once(orders.peek(), inserting("recent again"));
        assertThat(database.rows()).containsExactly("old", "audit", "recent", "old again");
    }
}
