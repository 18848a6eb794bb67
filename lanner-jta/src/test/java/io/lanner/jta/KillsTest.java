package io.lanner.jta;

import static io.lanner.jta.Checks.PATIENCE;
import static io.lanner.jta.Checks.drain;
import static io.lanner.jta.Checks.eventually;
import static io.lanner.jta.KillPoint.Resource.DATABASE;
import static io.lanner.jta.KillPoint.Resource.QUEUE;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.core.PreparedTransaction;
import io.lanner.core.QueueOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three processes. Each kill finds ten transactions, one held at each {@link KillPoint}. */
class KillsTest {
    @TempDir
    Path temporary;

    private final Map<String, String> namesByGlobalId = new HashMap<>();
    private Postgres postgres;
    private Database database;
    private Child queueManager;
    private Child application;
    private QueueManager manager;

    @BeforeEach
    void start() throws Exception {
        postgres = Postgres.empty();
        database = postgres.database();
        startQueueManager();
        manager = QueueManager.connect(temporary.resolve("data"));
        manager.createQueue("picks", QueueOptions.transactional());
        manager.createQueue("invoices", QueueOptions.transactional());
        for (KillPoint point : KillPoint.ALL) {
            manager.createQueue(point.name(), QueueOptions.transactional()).send(point.name());
        }
    }

    @AfterEach
    void stop() throws Exception {
        for (AutoCloseable each : new AutoCloseable[] {application, manager, queueManager}) {
            if (each != null) {
                each.close();
            }
        }
    }

    @Test
    void whenTheApplicationDiesWhatWasDecidedCommits() throws Exception {
        holdAll(PATIENCE);

        application.kill();

        assertInDoubt(point -> point.isInDoubt(QUEUE), point -> point.isInDoubt(DATABASE));
        startApplication(PATIENCE);
        recover();
        assertCommitted(KillPoint::isDecided);
    }

    @Test
    void whenAllThreeDieWhatWasDecidedCommits() throws Exception {
        holdAll(PATIENCE);

        application.kill();
        queueManager.kill();
        postgres.kill();
        // A scan that reaches only one of the two must lose nothing.
        startQueueManager();
        assertThat(inDoubtInTheQueueManager()).hasSameElementsAs(names(point -> point.isInDoubt(QUEUE)));
        startApplication(PATIENCE);
        scan();
        postgres.start();

        assertInDoubt(point -> false, point -> point.isInDoubt(DATABASE));
        recover();
        assertCommitted(KillPoint::isDecided);
    }

    @Test
    void whenTheQueueManagerDiesWhatItHadPreparedCommits() throws Exception {
        holdAll(Duration.ofMillis(100));

        queueManager.kill();
        release(point -> point.hasPrepared(QUEUE));
        scan();
        startQueueManager();

        assertInDoubt(point -> point.isInDoubt(QUEUE), point -> false);
        recover();
        assertCommitted(point -> point.hasPrepared(QUEUE));
    }

    @Test
    void aQueueManagerThatIsBackInTimeNeedsNoRecovery() throws Exception {
        holdAll(PATIENCE);

        queueManager.kill();
        startQueueManager();
        assertInDoubt(point -> point.isInDoubt(QUEUE), point -> point.isInDoubt(DATABASE));
        // The locks of what was not prepared are gone, so a rival can take one.
        KillPoint robbed = KillPoint.ALL.get(0);
        try (Transaction rival = manager.begin()) {
            manager.queue(robbed.name()).receive(rival);
            release(point -> !point.equals(robbed));
        }

        assertInDoubt(point -> false, point -> false);
        assertCommitted(point -> !point.equals(robbed));
    }

    @Test
    void whenTheDatabaseDiesWhatItHadPreparedCommits() throws Exception {
        holdAll(PATIENCE);

        postgres.kill();
        release(point -> point.hasPrepared(DATABASE));
        scan();
        postgres.start();

        assertInDoubt(point -> false, point -> point.isInDoubt(DATABASE));
        recover();
        assertCommitted(point -> point.hasPrepared(DATABASE));
    }

    @Test
    void aCoordinatorThatComesBackAcceptsTheSameDecisionFromAnAdministrator() throws Exception {
        holdAll(PATIENCE);
        application.kill();

        resolveAll(name -> names(KillPoint::isDecided).contains(name));

        assertThat(manager.prepared().list()).hasSameSizeAs(names(point -> point.isInDoubt(QUEUE)));
        startApplication(PATIENCE);
        recover();
        assertCommitted(KillPoint::isDecided);
    }

    @Test
    void anAdministratorsRollbackThatSplitsATransactionStaysListed() throws Exception {
        holdAll(PATIENCE);
        application.kill();

        resolveAll(name -> false);
        startApplication(PATIENCE);
        scan();
        scan();

        // Where Narayana learns of it before it commits the database, it rolls that back too.
        List<String> rowsWithoutMessages = new ArrayList<>(database.rows());
        assertThat(rowsWithoutMessages).containsAll(drain(manager.queue("invoices")));
        rowsWithoutMessages.removeAll(drain(manager.queue("picks")));
        assertThat(inDoubtInTheQueueManager()).isNotEmpty().containsExactlyInAnyOrderElementsOf(rowsWithoutMessages);
        assertThat(manager.prepared().list())
                .extracting(PreparedTransaction::state)
                .containsOnly(PreparedTransaction.State.FORCED_ROLLBACK);
        assertThat(database.inDoubt()).isEmpty();
    }

    @Test
    void anAdministratorsCommitOfWhatWasNeverDecidedIsNotFollowedByTheDatabase() throws Exception {
        holdAll(PATIENCE);
        application.kill();

        resolveAll(name -> true);
        startApplication(PATIENCE);
        recover();

        assertThat(database.rows()).containsExactlyInAnyOrderElementsOf(names(KillPoint::isDecided));
        assertThat(drain(manager.queue("picks")))
                .containsExactlyInAnyOrderElementsOf(names(point -> point.hasPrepared(QUEUE)));
    }

    private void startQueueManager() throws IOException {
        queueManager = new Child(temporary, QueueManagerProgram.class, "data");
        queueManager.expect("ready");
    }

    private void startApplication(Duration reconnect) throws IOException {
        application = new Child(temporary, ApplicationProgram.class, "narayana", "data", reconnect, database.url());
    }

    private void holdAll(Duration reconnect) throws IOException {
        startApplication(reconnect);
        application.tell("work");
        while (namesByGlobalId.size() < KillPoint.ALL.size()) {
            List<String> held = application.expect("held");
            namesByGlobalId.put(held.get(1), held.get(0));
        }
    }

    /** Lets them go on, and checks what the application is told. */
    private void release(Predicate<KillPoint> commits) throws IOException {
        application.tell("release");
        Map<String, String> told = new HashMap<>();
        Map<String, String> expected = new HashMap<>();
        for (KillPoint point : KillPoint.ALL) {
            List<String> ended = application.expect("ended");
            told.put(ended.get(0), ended.get(1));
            expected.put(point.name(), commits.test(point) ? "committed" : "RollbackException");
        }
        assertThat(told).isEqualTo(expected);
    }

    private void resolveAll(Predicate<String> commits) {
        manager.prepared().list().forEach(each -> manager.prepared().resolve(each.xid(), commits.test(nameOf(each))));
    }

    private void scan() throws IOException {
        application.tell("scan");
        application.expect("scanned");
    }

    private void recover() {
        eventually(() -> {
            scan();
            assertInDoubt(point -> false, point -> false);
        });
    }

    private void assertInDoubt(Predicate<KillPoint> inQueue, Predicate<KillPoint> inDatabase) throws SQLException {
        assertThat(inDoubtInTheQueueManager())
                .as("in doubt in the queue manager")
                .containsExactlyInAnyOrderElementsOf(names(inQueue));
        assertThat(database.inDoubt().stream().map(namesByGlobalId::get))
                .as("in doubt in the database")
                .containsExactlyInAnyOrderElementsOf(names(inDatabase));
    }

    private void assertCommitted(Predicate<KillPoint> committed) throws SQLException {
        assertThat(database.rows()).containsExactlyInAnyOrderElementsOf(names(committed));
        assertThat(drain(manager.queue("picks"))).containsExactlyInAnyOrderElementsOf(names(committed));
        assertThat(drain(manager.queue("invoices"))).containsExactlyInAnyOrderElementsOf(names(committed));
        List<String> back = new ArrayList<>();
        for (String name : names(committed.negate())) {
            manager.queue(name).receive(PATIENCE).ifPresent(message -> back.add(message.bodyText()));
        }
        assertThat(back).isEqualTo(names(committed.negate()));
        eventually(() -> assertThat(manager.status().messages()).isZero());
    }

    private List<String> inDoubtInTheQueueManager() {
        return manager.prepared().list().stream().map(this::nameOf).toList();
    }

    private String nameOf(PreparedTransaction branch) {
        return namesByGlobalId.get(branch.xid().split(":", -1)[1]);
    }

    private static List<String> names(Predicate<KillPoint> which) {
        return KillPoint.ALL.stream().filter(which).map(KillPoint::name).toList();
    }
}
