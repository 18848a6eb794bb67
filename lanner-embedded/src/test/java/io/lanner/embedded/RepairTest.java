package io.lanner.embedded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.DataReport;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import io.lanner.core.QueueOptions;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepairTest {
    private static final int COUNT = 2000;
    private static final int RECEIVED = 10;

    private final byte[] large = new byte[3 << 20];
    private Path stopped;
    private Path crashed;
    private Path target;
    private MessageId keyed;

    /** Leaves the same messages twice: behind a checkpoint, and in a log that has to be replayed. */
    @BeforeEach
    void fill(@TempDir Path root) throws IOException {
        stopped = root.resolve("stopped");
        crashed = root.resolve("crashed");
        target = root.resolve("target");
        new Random(1).nextBytes(large);
        try (QueueManager manager = Embedded.open(stopped)) {
            MessageQueue orders =
                    manager.createQueue("orders", QueueOptions.transactional().withLabel("shop"));
            manager.inTransaction(tx -> IntStream.range(0, COUNT).forEach(i -> orders.send(order(i), tx)));
            assertThat(orders.receiveBatch(RECEIVED, Duration.ZERO)).hasSize(RECEIVED);
            MessageQueue files = manager.createQueue("files");
            files.send(large);
            keyed = files.sendOnce("key", "keyed");
            Files.createDirectories(crashed.resolve("store"));
            for (String prefix : List.of("checkpoint", "format", "pages", "log-", "body-")) {
                Path file = file(stopped, prefix);
                Files.copy(file, crashed.resolve("store").resolve(file.getFileName()));
            }
        }
    }

    @Test
    void aWholeDirectoryChecksCleanAndIsCopiedInFull() {
        for (Path directory : List.of(stopped, crashed)) {
            DataReport report = Repair.check(directory, count -> {});
            assertThat(report.isWhole()).isTrue();
            assertThat(report.queues())
                    .containsExactly(
                            new DataReport.Queue("./private$/orders", COUNT - RECEIVED, 0),
                            new DataReport.Queue("./private$/files", 2, 0));
        }

        Repair.salvage(crashed, target, count -> {});

        try (QueueManager manager = Embedded.open(target)) {
            assertThat(bodies(manager, "orders")).isEqualTo(ordersWithout(-1));
            assertThat(manager.queue("orders").info().label()).isEqualTo("shop");
            MessageQueue files = manager.queue("files");
            assertThat(files.sendOnce("key", "again")).isEqualTo(keyed);
            files.send("new");
            assertThat(files.receive().bodyBytes()).isEqualTo(large);
            assertThat(files.receive().id()).isEqualTo(keyed);
            assertThat(files.receive().bodyText()).isEqualTo("new");
        }
    }

    @Test
    void damageInTheReplayedLogStopsTheStartAndCostsSalvageOneMessage() throws IOException {
        Path log = file(crashed, "log-");
        flip(log, offsetOf(log, order(700)));

        assertThatThrownBy(() -> Embedded.open(crashed))
                .isInstanceOfSatisfying(
                        MessageQueueException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.DATA_DAMAGED))
                .hasMessageContaining(log.getFileName().toString())
                .hasMessageContaining("salvage");
        assertSalvageLosesOnly(700, crashed, log);
    }

    @Test
    void aDamagedOldMessageFailsItsReceiveAndCostsSalvageOnlyItself() throws IOException {
        Path log = file(stopped, "log-");
        flip(log, offsetOf(log, order(RECEIVED)));

        try (QueueManager manager = Embedded.open(stopped)) {
            assertThatThrownBy(() -> manager.queue("orders").receive())
                    .hasMessageContaining(log.getFileName().toString());
            assertThat(manager.queue("files").peek().bodyBytes()).isEqualTo(large);
        }
        assertSalvageLosesOnly(RECEIVED, stopped, log);
    }

    @Test
    void aDamagedLargeBodyIsReportedAndLeftOut() throws IOException {
        flip(file(stopped, "body-"), 2 << 20);

        DataReport report = Repair.salvage(stopped, target, count -> {});

        assertThat(report.damage()).singleElement().asString().contains("body-");
        assertThat(report.queues()).contains(new DataReport.Queue("./private$/files", 1, 1));
        try (QueueManager manager = Embedded.open(target)) {
            assertThat(bodies(manager, "files")).containsExactly("keyed");
        }
    }

    @Test
    void whicheverIndexPageIsDamagedEveryMessageIsSalvaged() throws IOException {
        Path pages = file(stopped, "pages");
        int damaged = 0;
        for (long offset = 0; offset < Files.size(pages); offset += 16 << 10) {
            flip(pages, offset);
            Path copy = target.resolve("at-" + offset);
            DataReport report = Repair.salvage(stopped, copy, count -> {});
            flip(pages, offset);

            damaged += report.isWhole() ? 0 : 1;
            assertThat(report.queues()).allMatch(queue -> queue.lost() == 0);
            assertThat(report.queues().stream()
                                    .mapToLong(DataReport.Queue::whole)
                                    .sum()
                            + report.unplaced())
                    .isEqualTo(COUNT - RECEIVED + 2);
        }
        assertThat(damaged).isGreaterThan(5);
    }

    @Test
    void withoutACheckpointTheMessagesGoToAQueueOfTheirOwn() throws IOException {
        Files.delete(file(stopped, "checkpoint"));
        assertThatThrownBy(() -> Embedded.open(stopped)).hasMessageContaining("checkpoint");

        DataReport report = Repair.salvage(stopped, target, count -> {});

        assertThat(report.unplaced()).isEqualTo(COUNT + 2);
        try (QueueManager manager = Embedded.open(target)) {
            List<Message> found =
                    manager.queue("salvaged").browse().limit(COUNT).toList();
            assertThat(found).allMatch(Message::isRedelivered);
            assertThat(found.stream().map(Message::bodyText)).containsSubsequence(ordersWithout(-1));
        }
    }

    @Test
    void oneDamagedCopyOfTheCheckpointDoesNoHarm() throws IOException {
        flip(file(stopped, "checkpoint"), 40);

        try (QueueManager manager = Embedded.open(stopped)) {
            assertThat(bodies(manager, "orders")).isEqualTo(ordersWithout(-1));
        }
    }

    @Test
    void salvageRefusesARunningSourceAndATargetWithFiles() {
        assertThatThrownBy(() -> Repair.salvage(stopped, crashed, count -> {})).hasMessageContaining("not empty");
        try (QueueManager running = Embedded.open(stopped)) {
            assertThatThrownBy(() -> Repair.salvage(stopped, target, count -> {}))
                    .hasMessageContaining("in use");
            assertThat(running.exists("orders")).isTrue();
        }
    }

    private void assertSalvageLosesOnly(int order, Path source, Path damagedFile) throws IOException {
        byte[] before = Files.readAllBytes(damagedFile);

        DataReport report = Repair.salvage(source, target, count -> {});

        assertThat(report).isEqualTo(Repair.check(source, count -> {}));
        assertThat(report.damage())
                .singleElement()
                .asString()
                .contains(damagedFile.getFileName().toString());
        assertThat(report.queues()).contains(new DataReport.Queue("./private$/orders", COUNT - RECEIVED - 1, 1));
        assertThat(report.unplaced()).isZero();
        assertThat(damagedFile).hasBinaryContent(before);
        try (QueueManager manager = Embedded.open(target)) {
            assertThat(bodies(manager, "orders")).isEqualTo(ordersWithout(order));
        }
    }

    private static String order(int number) {
        return "order <" + number + ">";
    }

    private static List<String> ordersWithout(int lost) {
        return IntStream.range(RECEIVED, COUNT)
                .filter(i -> i != lost)
                .mapToObj(RepairTest::order)
                .toList();
    }

    private static List<String> bodies(QueueManager manager, String queue) {
        return manager.queue(queue).browse().map(Message::bodyText).toList();
    }

    private static Path file(Path directory, String prefix) throws IOException {
        try (Stream<Path> files = Files.list(directory.resolve("store"))) {
            return files.filter(file -> file.getFileName().toString().startsWith(prefix))
                    .sorted()
                    .findFirst()
                    .orElseThrow();
        }
    }

    private static long offsetOf(Path file, String text) throws IOException {
        return Files.readString(file, ISO_8859_1).indexOf(text);
    }

    private static void flip(Path file, long offset) throws IOException {
        try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
            open.seek(offset);
            int old = open.read();
            open.seek(offset);
            open.write(~old);
        }
    }
}
