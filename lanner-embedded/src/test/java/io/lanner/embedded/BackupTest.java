package io.lanner.embedded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.QueueOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class BackupTest {
    private static final int COINS = 200;

    @TempDir
    Path temporary;

    private Path data;
    private Path backup;

    @BeforeEach
    void name() {
        data = temporary.resolve("data");
        backup = temporary.resolve("backup");
    }

    /** Each transaction passes a coin on and writes the next number in a ledger, so a torn copy would have a coin twice or a gap. */
    @Test
    void aBackupTakenUnderLoadRestoresToOneMomentBetweenItsStartAndItsEnd() {
        AtomicInteger committed = new AtomicInteger();
        AtomicBoolean stopped = new AtomicBoolean();
        int before;
        int after;
        try (QueueManager manager = Embedded.open(data)) {
            MessageQueue coins = manager.createQueue("coins", QueueOptions.transactional());
            MessageQueue ledger = manager.createQueue("ledger", QueueOptions.transactional());
            MessageQueue ballast = manager.createQueue("ballast");
            IntStream.range(0, COINS).forEach(coin -> coins.send(Integer.toString(coin)));
            IntStream.range(0, 30).forEach(n -> ballast.send(new byte[n % 10 == 0 ? 3 << 20 : 900_000]));
            CompletableFuture<Void> load = CompletableFuture.runAsync(
                    () -> {
                        while (!stopped.get()) {
                            manager.inTransaction(tx -> {
                                coins.send(coins.receive(tx).bodyText(), tx);
                                ledger.send(Integer.toString(committed.get()), tx);
                                ballast.receive(tx).releaseBody();
                                ballast.send(new byte[900_000], tx);
                            });
                            committed.incrementAndGet();
                        }
                    },
                    task -> new Thread(task).start());
            Checks.eventually(() -> committed.get() > 2);

            before = committed.get();
            int[] atFirstFile = {0};
            Backup.take(manager, data, backup, bytes -> {
                // After the first file, all that was there is received and its space comes free.
                atFirstFile[0] = atFirstFile[0] == 0 ? committed.get() : atFirstFile[0];
                Checks.eventually(() -> committed.get() > atFirstFile[0] + 120);
            });
            after = atFirstFile[0] + 1;
            stopped.set(true);
            load.join();
        }

        Backup.restore(backup, temporary.resolve("restored"), bytes -> {});

        try (QueueManager manager = Embedded.open(temporary.resolve("restored"))) {
            List<Integer> ledger = numbersIn(manager.queue("ledger"));
            assertThat(ledger.size()).isBetween(before, after);
            assertThat(ledger)
                    .isEqualTo(IntStream.range(0, ledger.size()).boxed().toList());
            assertThat(numbersIn(manager.queue("coins")))
                    .isEqualTo(IntStream.range(0, COINS)
                            .mapToObj(n -> (n + ledger.size()) % COINS)
                            .toList());
            assertThat(manager.queue("ballast").browse().filter(message -> message.bodyBytes().length >= 900_000))
                    .hasSize(30);
        }
    }

    @Test
    void aRestoreSetsTheOldDataAsideAndBringsBackTheCredentialAndSettings() throws IOException {
        backUp("in the backup");
        String token = Files.readString(data.resolve("owner.token"));
        Files.delete(data.resolve("owner.token"));
        Files.writeString(data.resolve("lanner.toml"), "port = 2");
        try (QueueManager manager = Embedded.open(data)) {
            manager.queue("q").send("later");
            assertThatThrownBy(() -> Backup.restore(backup, data, bytes -> {})).hasMessageContaining("in use");
        }

        Backup.Restored restored = Backup.restore(backup, data, bytes -> {});

        assertThat(bodiesIn(data)).containsExactly("in the backup");
        assertThat(data.resolve("owner.token")).hasContent(token);
        assertThat(data.resolve("lanner.toml")).hasContent("port = 1");
        assertThat(bodiesIn(restored.replaced().orElseThrow())).containsExactly("in the backup", "later");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "making a link takes a privilege")
    void aRestoreDoesNotEmptyWhatALinkLeadsTo() throws IOException {
        backUp("in the backup");
        Path precious = Files.writeString(
                Files.createDirectory(temporary.resolve("elsewhere")).resolve("file"), "kept");
        Files.createSymbolicLink(data.resolve("unfinished"), precious.getParent());

        assertThatThrownBy(() -> Backup.restore(backup, data, bytes -> {})).hasMessageContaining("is a link");
        assertThat(precious).hasContent("kept");
    }

    @Test
    void aBackupInsideTheStoreIsNeitherTakenNorRestored() throws IOException {
        backUp("in the backup");
        Path inside = Files.move(backup, data.resolve("store/moved"));

        assertThatThrownBy(() -> Backup.restore(inside, data, bytes -> {}))
                .hasMessageContaining("keep backups outside");
        try (QueueManager manager = Embedded.open(data)) {
            assertThatThrownBy(() -> Backup.take(manager, data, data.resolve("store/new"), bytes -> {}))
                    .hasMessageContaining("keep backups outside");
        }
        assertThat(data.resolve("store/new")).doesNotExist();
    }

    @Test
    void aDamagedBackupReplacesNothing() throws IOException {
        backUp("in the backup");
        try (Stream<Path> files = Files.list(backup.resolve("store"))) {
            Path log = files.filter(file -> file.getFileName().toString().startsWith("log-"))
                    .findFirst()
                    .orElseThrow();
            Files.writeString(
                    log, Files.readString(log, ISO_8859_1).replace("in the backup", "in the bACKup"), ISO_8859_1);
        }

        assertThatThrownBy(() -> Backup.restore(backup, data, bytes -> {}))
                .hasMessageContaining("is damaged, and nothing was restored");

        assertThat(bodiesIn(data)).containsExactly("in the backup");
        assertThat(data.resolve("unfinished")).doesNotExist();
    }

    @Test
    void aCopyThatIsCutShortIsNeverServedOrRestoredAndCanBeMadeAgain() throws IOException {
        LongConsumer failing = bytes -> {
            throw new IllegalStateException("cut short");
        };
        Path restored = temporary.resolve("restored");
        try (QueueManager manager = Embedded.open(data)) {
            manager.createQueue("q").send("a");
            assertThatThrownBy(() -> Backup.take(manager, data, backup, failing))
                    .hasMessage("cut short");
            assertThatThrownBy(() -> Backup.restore(backup, restored, bytes -> {}))
                    .hasMessageContaining("not a finished one");

            Backup.take(manager, data, backup, bytes -> {});
            assertThatThrownBy(() -> Backup.take(manager, data, backup, bytes -> {}))
                    .hasMessageContaining("is not empty");
        }
        assertThatThrownBy(() -> Backup.restore(backup, restored, failing)).hasMessage("cut short");
        assertThatThrownBy(() -> Embedded.open(restored)).hasMessageContaining("holds half of a backup");

        Backup.restore(backup, restored, bytes -> {});

        assertThat(bodiesIn(restored)).containsExactly("a");
    }

    @Test
    void theDiskUseCountsLargeBodiesWhileTheyLiveAndAcrossARestart() {
        long body = 40 << 20;
        try (QueueManager manager = Embedded.open(data)) {
            manager.createQueue("q").send(new byte[(int) body]);
            assertThat(beyondReserve(manager)).isBetween(body, 2 * body);
        }
        try (QueueManager manager = Embedded.open(data)) {
            assertThat(beyondReserve(manager)).isBetween(body, 2 * body);
            manager.queue("q").purge();
            Checks.eventually(() -> {
                Backup.take(
                        manager,
                        data,
                        Files.createTempDirectory(temporary, "any"),
                        bytes -> {}); // It brings a checkpoint.
                return beyondReserve(manager) < body / 2;
            });
        }
    }

    private static long beyondReserve(QueueManager manager) {

        Checks.eventually(() -> manager.measures().disk().reserve() >= 48 << 20);
        return manager.status().diskBytes() - manager.measures().disk().reserve();
    }

    private void backUp(String body) throws IOException {
        try (QueueManager manager = Embedded.open(data)) {
            manager.createQueue("q").send(body);
            Files.writeString(data.resolve("lanner.toml"), "port = 1");
            Backup.take(manager, data, backup, bytes -> {});
        }
    }

    private static List<Integer> numbersIn(MessageQueue queue) {
        return queue.browse()
                .map(message -> Integer.valueOf(message.bodyText()))
                .toList();
    }

    private static List<String> bodiesIn(Path directory) {
        try (QueueManager manager = Embedded.open(directory)) {
            return manager.queue("q").browse().map(Message::bodyText).toList();
        }
    }
}
