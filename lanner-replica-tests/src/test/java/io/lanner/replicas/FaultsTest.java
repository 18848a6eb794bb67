package io.lanner.replicas;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.QueueOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Real processes under load, with one fault after another. With -Dminutes it goes on for that long, with faults of all kinds. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "it has no signal that pauses a process")
@Timeout(value = 1, unit = TimeUnit.DAYS) // Each wait has a limit of its own.
class FaultsTest {
    /** It picks the faults and the messages. The processes' timing is not replayed. */
    private static final long SEED = Long.getLong("seed", new Random().nextLong());

    private static final int MINUTES = Integer.getInteger("minutes", 0);

    private enum Fault {
        KILL,
        PAUSE,
        ISOLATE,
        DEAFEN,
        WIPE,
        MUTE,
        CUT_ONE_WAY,
        KILL_ALL,
        KILL_TWICE,
        RESTART,
        HAND_OVER
    }

    private final Random random = new Random(SEED);

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path home;

    private Processes replicas;

    @BeforeEach
    void start() throws IOException {
        replicas = new Processes(home);
    }

    @AfterEach
    void stop() throws IOException {
        replicas.close();
    }

    @Test
    void nothingAcknowledgedIsLostRepeatedReorderedOrPartial() throws Exception {
        Workload load = new Workload(replicas, SEED);
        Map<Fault, Integer> counts = new EnumMap<>(Fault.class);
        Iterator<Fault> firstOnes =
                List.of(Fault.KILL, Fault.PAUSE, Fault.DEAFEN, Fault.WIPE).iterator();
        for (long startNs = System.nanoTime();
                firstOnes.hasNext() || System.nanoTime() - startNs < TimeUnit.MINUTES.toNanos(MINUTES); ) {
            replicas.awaitHealth();
            load.awaitProgress();
            boolean atRandom = !firstOnes.hasNext();
            Fault fault = atRandom ? Fault.values()[random.nextInt(Fault.values().length)] : firstOnes.next();
            int victim = atRandom && random.nextInt(3) == 0 ? random.nextInt(3) : replicas.leader();
            System.out.printf("%s %s %d, with -Dseed=%d in %s%n", Instant.now(), fault, victim, SEED, home);
            inflict(fault, victim, load, atRandom ? random.nextInt(3000) : 0);
            counts.merge(fault, 1, Integer::sum);
        }
        replicas.awaitHealth();

        assertThat(load.finish()).isEmpty();
        assertThat(replicas.logs())
                .noneMatch(line -> line.contains(" ERROR ") || line.contains("Exception") || line.contains("lanner: "));
        System.out.printf("%,d messages came once and in order through %s%n", load.history.received(), counts);
    }

    /** While one replica is out, the other two have to serve. */
    private void inflict(Fault fault, int victim, Workload load, int lastingMs) throws Exception {
        switch (fault) {
            case KILL, WIPE, KILL_TWICE -> replicas.kill(victim);
            case PAUSE -> replicas.signal(victim, "STOP");
            case ISOLATE, DEAFEN, MUTE -> replicas.isolate(victim, fault != Fault.DEAFEN, fault != Fault.MUTE);
            case CUT_ONE_WAY -> replicas.network.cut(victim, (victim + 1 + random.nextInt(2)) % 3);
            case KILL_ALL -> Processes.ALL.parallelStream().forEach(replicas::kill);
            case RESTART -> replicas.stop(victim);
            case HAND_OVER -> replicas.handOver();
        }
        if (fault == Fault.KILL_ALL) {
            replicas.start((victim + 1) % 3);
            replicas.start((victim + 2) % 3);
        } else if (fault == Fault.KILL_TWICE) {
            Thread.sleep(1000 + lastingMs / 2); // About when another takes over.
            replicas.kill((victim + 1) % 3);
            replicas.start(victim);
        }
        load.awaitProgress();
        Thread.sleep(lastingMs);
        switch (fault) {
            case KILL, KILL_ALL, RESTART -> replicas.start(victim);
            case KILL_TWICE -> replicas.start((victim + 1) % 3);
            case WIPE -> {
                replicas.wipe(victim);
                replicas.start(victim);
            }
            case PAUSE -> replicas.signal(victim, "CONT");
            case ISOLATE, DEAFEN, MUTE, CUT_ONE_WAY -> replicas.network.heal();
            case HAND_OVER -> {}
        }
    }

    @Test
    void aLeaderThatIsCutOffAcknowledgesAndDeliversNothingAndCallsSayWhy() {
        int leader = replicas.leader();
        Duration patience = Duration.ofSeconds(3);
        try (QueueManager sender = replicas.connect(leader, patience);
                QueueManager receiver = replicas.connect(leader, patience);
                QueueManager peeker = replicas.connect(leader, patience)) {
            MessageQueue queue = sender.ensureQueue("orders");
            // The first receives log a horizon ahead of them, within which a lone queue manager delivers without a
            // write.
            IntStream.range(0, 40).forEach(number -> queue.send("order " + number));
            IntStream.range(0, 20).forEach(number -> receiver.queue("orders").receive());
            receiver.status();
            Processes.ALL.forEach(replica -> replicas.isolate(replica, true, true));

            List<CompletableFuture<?>> calls = List.of(
                    queue.sendAsync("late"),
                    receiver.queue("orders").receiveAsync(),
                    peeker.queue("orders").peekAsync());

            assertThat(calls)
                    .allSatisfy(call -> assertThat(call)
                            .failsWithin(Duration.ofSeconds(15))
                            .withThrowableThat()
                            .withMessageContaining("no replica of")
                            .withMessageContaining("no majority"));
            replicas.network.heal();
            replicas.awaitHealth();
            assertThat(receiver.queue("orders").receive(String.class)).isEqualTo("order 20");
        }
    }

    /** The planted fault is a disk that lies: two replicas are put back to an earlier time, while the third is away. */
    @Test
    @EnabledIfSystemProperty(named = "minutes", matches = ".+", disabledReason = "torture/replicas runs it")
    void theCheckerCatchesReplicasThatForgetWhatTheyAcknowledged() throws Exception {
        History history = new History();
        try (QueueManager client = replicas.connect(0, Processes.PATIENCE)) {
            MessageQueue queue = client.ensureQueue("first", QueueOptions.transactional());
            for (int number = 1; number <= 3; number++) {
                if (number > 1) {
                    Processes.ALL.forEach(replicas::kill);
                    for (int replica : List.of(0, 1)) {
                        Path saved = home.resolve("saved-" + replica);
                        if (number == 2) {
                            copy(replicas.data(replica), saved);
                        } else {
                            replicas.wipe(replica);
                            copy(saved, replicas.data(replica));
                        }
                        replicas.start(replica);
                    }
                }
                queue.send("", new History.Part(0, number, 0).label());
                history.onSent(0, number, 1, History.Outcome.ACKNOWLEDGED);
            }
            queue.receiveBatch(10, Duration.ZERO)
                    .forEach(message -> history.onReceived(History.Part.of(message.label())));
        }

        assertThat(history.faults()).containsExactly("lost: 0 2 1");
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> tree = Files.walk(from)) {
            for (Path path : tree.toList()) {
                Files.copy(path, to.resolve(from.relativize(path).toString()));
            }
        }
    }
}
