package io.lanner.replicas;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.ConnectOptions;
import io.lanner.QueueManager;
import io.lanner.cli.Main;
import io.lanner.core.MessageQueueException;
import io.lanner.core.ReplicaInfo;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** Three replicas as processes of their own, over a {@link Network}, and all that can be done to them. */
final class Processes implements AutoCloseable {
    static final List<Integer> ALL = List.of(0, 1, 2);
    static final Duration PATIENCE = Duration.ofSeconds(90);

    private static final String TOKEN = "0123456789abcdef".repeat(4);

    final Network network;

    private final Path home;
    private final List<Integer> replicaPorts = List.of(Ports.next(), Ports.next(), Ports.next());
    private final List<Integer> ports = List.of(Ports.next(), Ports.next(), Ports.next());
    private final Process[] running = new Process[3];
    private final QueueManager watcher;

    Processes(Path home) throws IOException {
        this.home = home;
        network = new Network(replicaPorts);
        Files.writeString(home.resolve("secret"), "what only the replicas know");
        try {
            for (int replica : ALL) {
                Files.writeString(Files.createDirectory(data(replica)).resolve("owner.token"), TOKEN);
                start(replica);
            }
            watcher = Awaitility.await()
                    .atMost(PATIENCE)
                    .ignoreExceptionsInstanceOf(MessageQueueException.class)
                    .until(() -> connect(0, PATIENCE), any -> true);
        } catch (RuntimeException e) {
            ALL.forEach(this::kill);
            throw e;
        }
    }

    Path data(int replica) {
        return home.resolve("replica-" + replica);
    }

    private String address(int replica) {
        return "127.0.0.1:" + replicaPorts.get(replica);
    }

    /** It is told of that one alone. */
    QueueManager connect(int replica, Duration patience) {
        return QueueManager.connect(
                URI.create("lanner://127.0.0.1:" + ports.get(replica)),
                ConnectOptions.defaults().withCredential("owner", TOKEN).withReconnectTimeout(patience));
    }

    void start(int replica) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:+ExitOnOutOfMemoryError"));
        command.addAll(network.javaOptions(replica));
        command.addAll(List.of(
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "serve",
                "--data",
                data(replica).toString()));
        command.addAll(List.of(
                "--name",
                "orders",
                "--port",
                ports.get(replica).toString(),
                "--http-port",
                "none",
                "--log-files",
                "0"));
        command.addAll(List.of(
                "--replicas",
                ALL.stream().map(this::address).collect(Collectors.joining(",")),
                "--replica-address",
                address(replica)));
        command.addAll(List.of("--replica-secret-file", home.resolve("secret").toString()));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log(replica).toFile()));
        builder.environment().keySet().removeIf(name -> name.startsWith("LANNER_"));
        running[replica] = builder.start();
    }

    private Path log(int replica) {
        return home.resolve("replica-" + replica + ".log");
    }

    /** What they have printed. */
    List<String> logs() throws IOException {
        List<String> lines = new ArrayList<>();
        for (int replica : ALL) {
            Files.readAllLines(log(replica)).forEach(line -> lines.add(replica + ": " + line));
        }
        return lines;
    }

    void kill(int replica) {
        if (running[replica] != null) {
            running[replica].destroyForcibly().onExit().join();
        }
    }

    void stop(int replica) throws InterruptedException {
        running[replica].destroy();
        assertThat(running[replica].waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .as("it has stopped")
                .isTrue();
    }

    void signal(int replica, String signal) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + signal + " " + running[replica].pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    void wipe(int replica) throws IOException {
        try (Stream<Path> tree = Files.walk(data(replica))) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }

    void isolate(int replica, boolean outward, boolean inward) {
        for (int other : ALL) {
            if (outward) {
                network.cut(replica, other);
            }
            if (inward) {
                network.cut(other, replica);
            }
        }
    }

    int leader() {
        String leading = watcher.status().replicas().stream()
                .filter(each -> each.state() == ReplicaInfo.State.LEADER)
                .findAny()
                .orElseThrow()
                .address();
        return ALL.stream()
                .filter(replica -> address(replica).equals(leading))
                .findAny()
                .orElseThrow();
    }

    void handOver() {
        watcher.handOver("");
    }

    /** Until each has all the data, and so any one may be lost. */
    void awaitHealth() {
        Awaitility.await()
                .pollDelay(Duration.ofMillis(300))
                .atMost(PATIENCE)
                .failFast(
                        "a replica has stopped by itself",
                        () -> Stream.of(running).anyMatch(process -> !process.isAlive()))
                .untilAsserted(() -> assertThat(watcher.status().replicas())
                        .hasSize(3)
                        .allMatch(each -> each.state() == ReplicaInfo.State.LEADER
                                || (each.state() == ReplicaInfo.State.FOLLOWER && each.lag() < 200)));
    }

    @Override
    public void close() throws IOException {
        ALL.forEach(this::kill);
        network.close();
    }
}
