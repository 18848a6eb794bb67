package io.lanner.cli.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.lanner.QueueManager;
import io.lanner.cli.soak.Node.Resource;
import io.lanner.embedded.Embedded;
import io.lanner.embedded.EmbeddedOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;

/** What {@code torture/soak} runs: {@code Soak LAUNCHER DIRECTORY MINUTES}. The directory has a disk mounted for each machine. */
public final class Soak {
    private static final int ROUND_SECONDS = 15;

    private final long seed = Long.getLong("seed", new Random().nextLong());
    private final Random random = new Random(seed);
    private final List<Node> nodes = new ArrayList<>();
    private final Map<Node, QueueManager> managers = new HashMap<>();
    private final Map<Node, List<Map<Resource, Long>>> samples = new HashMap<>();
    private final Load load;
    private int kills;
    private int fills;

    public static void main(String[] arguments) {
        Logger.getLogger("").setLevel(Level.OFF);
        Runtime.getRuntime()
                .addShutdownHook(
                        new Thread(() -> ProcessHandle.current().children().forEach(child -> {
                            child.destroyForcibly();
                            child.onExit().join();
                        })));
        try {
            new Soak(Path.of(arguments[0]), Path.of(arguments[1])).run(Integer.parseInt(arguments[2]));
            System.exit(0);
        } catch (Exception | AssertionError e) {
            e.printStackTrace(System.out);
            System.exit(1);
        }
    }

    private Soak(Path launcher, Path work) throws IOException {
        System.out.println("The faults follow -Dseed=" + seed);
        int firstPort = 10_000 + random.nextInt(5000);
        for (String name : List.of("shop", "hub", "depot")) {
            nodes.add(new Node(launcher, work, name, firstPort + 10 * nodes.size()));
        }
        for (Node node : nodes) {
            node.configure(nodes.get(node.name.equals("depot") ? 0 : 2));
            node.start();
            managers.put(node, node.connect());
            managers.get(node).users().add("msmq", Optional.empty(), false);
        }
        QueueManager till =
                Embedded.open(work.resolve("till"), EmbeddedOptions.defaults().withName("till"));
        for (QueueManager member : List.of(managers.get(nodes.get(0)), managers.get(nodes.get(2)), till)) {
            member.machines().join(managers.get(nodes.get(1)).machines().invite());
        }
        await().until(() -> managers.values().stream()
                .allMatch(manager -> manager.machines().list().size() == 4));
        Ways.fillMemories(nodes.get(2), managers.get(nodes.get(2)));
        load = new Load(nodes.get(0), nodes.get(1), nodes.get(2), managers, till);
    }

    private void run(int minutes) throws Exception {
        long startNs = System.nanoTime();
        try {
            for (int round = 1; System.nanoTime() - startNs < TimeUnit.MINUTES.toNanos(minutes); round++) {
                TimeUnit.SECONDS.sleep(ROUND_SECONDS);
                checkSound();
                if (round % 2 == 0) {
                    sample();
                }
                if (round % 5 == 0) {
                    fillADisk();
                } else {
                    restart(nodes.get(random.nextInt(2)));
                }
            }
            load.stopSending();
            await().atMost(Duration.ofMinutes(3)).untilAsserted(() -> {
                assertThat(load.accounts).allMatch(account -> account.waiting() == 0, "has nothing waiting");
                assertThat(managers.values())
                        .allSatisfy(manager -> assertThat(manager.queues()).allMatch(queue -> queue.count() == 0));
            });
        } finally {
            load.refusals.forEach((said, times) -> System.out.printf("%6d %s%n", times, said));
            load.accounts.forEach(System.out::println);
            checkSound();
        }
        assertThat(load.accounts).allMatch(account -> account.sent() > 100L * minutes, "has kept going");
        checkFlat();
        System.out.printf(
                "%,d messages are accounted for, through %d kills and %d full disks%n",
                load.accounts.stream().mapToLong(Account::sent).sum(), kills, fills);
    }

    private void checkSound() throws IOException {
        load.checkSound();
        for (Node node : nodes) {
            node.checkSound();
        }
    }

    private void restart(Node node) throws IOException, InterruptedException {
        node.kill();
        Thread.sleep(random.nextInt(3000));
        node.start();
        kills++;
    }

    private void fillADisk() throws IOException, InterruptedException {
        int which = fills++ % 3;
        Node node = nodes.get(which);
        // Again and again, since it may get over a full disk at once by deleting what is dead.
        await().atMost(Duration.ofMinutes(1)).until(() -> {
            node.fillDisk();
            return managers.get(node).status().diskFull();
        });
        Thread.sleep(5000);
        if (which < 2) {
            restart(node);
            Thread.sleep(3000);
        }
        node.checkSound();
        node.freeDisk();
    }

    private void sample() throws IOException {
        StringBuilder line = new StringBuilder(Instant.now().toString());
        for (Node node : nodes) {
            Map<Resource, Long> sample = node.measure();
            samples.computeIfAbsent(node, any -> new ArrayList<>()).add(sample);
            line.append(' ').append(node.name).append(sample);
        }
        System.out.println(line + " waiting "
                + load.accounts.stream().mapToLong(Account::waiting).sum());
    }

    /** The first quarter of the run fills caches and pools, so the last is held against the second. */
    private void checkFlat() {
        for (Node node : nodes) {
            for (Resource resource : Resource.values()) {
                long early = median(node, resource, 1);
                long late = median(node, resource, 3);
                System.out.printf(
                        "%s %s: %d in the second quarter, %d in the last%n", node.name, resource, early, late);
                assertThat(late).as(node.name + "'s " + resource).isLessThanOrEqualTo(early + resource.slack);
            }
        }
    }

    private long median(Node node, Resource resource, int quarter) {
        List<Map<Resource, Long>> all = samples.get(node);
        List<Long> sorted = all.subList(all.size() * quarter / 4, all.size() * (quarter + 1) / 4).stream()
                .map(sample -> sample.get(resource))
                .sorted()
                .toList();
        return sorted.get(sorted.size() / 2);
    }
}
