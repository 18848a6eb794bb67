package io.lanner.replicas;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.QueueManager;
import io.lanner.core.ReplicaInfo;
import io.lanner.embedded.Host;
import io.lanner.server.ReplicaServer;
import io.lanner.server.ServerOptions;
import io.lanner.server.Setting;
import io.lanner.server.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** Replicas in this JVM, numbered from 0. Each has a directory and ports of its own, and keeps them through a restart. */
final class Replicas implements AutoCloseable {
    final Path first;
    final List<String> addresses = new ArrayList<>();
    final Map<Setting, String> flags = new HashMap<>(Map.of(Setting.NAME, "store-7", Setting.HTTP_PORT, "none"));

    private final Map<Integer, ReplicaServer> running = new ConcurrentHashMap<>();
    private final Map<Integer, Integer> ports = new HashMap<>();

    /** The others' directories lie beside the first. */
    Replicas(Path first) {
        this.first = first;
        try {
            flags.put(
                    Setting.REPLICA_SECRET_FILE,
                    Files.writeString(first.resolveSibling("secret"), "what only the replicas know\n")
                            .toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        for (int i = 0; i < 5; i++) {
            addresses.add("127.0.0.1:" + Ports.next());
            ports.put(i, Ports.next());
        }
        list(0, 1, 2);
    }

    static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofSeconds(40))
                .untilAsserted(assertion);
    }

    /** For those that start from now on. */
    void list(int... members) {
        flags.put(
                Setting.REPLICAS, IntStream.of(members).mapToObj(addresses::get).collect(Collectors.joining(",")));
    }

    Path data(int replica) {
        return replica == 0 ? first : first.resolveSibling("replica-" + replica);
    }

    void start(int... replicas) {
        start(UnaryOperator.identity(), replicas);
    }

    void start(UnaryOperator<ServerOptions> change, int... replicas) {
        IntStream.of(replicas).parallel().forEach(replica -> {
            Map<Setting, String> all = new HashMap<>(flags);
            all.putAll(Map.of(
                    Setting.REPLICA_ADDRESS,
                    addresses.get(replica),
                    Setting.PORT,
                    ports.get(replica).toString()));
            running.put(
                    replica,
                    ReplicaServer.start(
                            data(replica),
                            change.apply(Settings.resolve(data(replica), all, Map.of(), Optional.empty())),
                            Map.of()));
        });
    }

    ReplicaServer server(int replica) {
        return running.get(replica);
    }

    /** Fails if it had stopped by itself. */
    void stop(int replica) {
        ReplicaServer server = running.remove(replica);
        server.close();
        server.awaitStop();
    }

    /** Waits until one does. */
    int leader() {
        AtomicInteger leader = new AtomicInteger();
        eventually(() -> {
            Optional<Integer> found = running.keySet().stream()
                    .filter(each -> running.get(each).host().isPresent())
                    .findAny();
            assertThat(found).as("a leader").isPresent();
            leader.set(found.get());
        });
        return leader.get();
    }

    /** Waits until it is fit to. */
    Host makeLeader(int replica, QueueManager manager) {
        awaitFollowing(replica, manager);
        manager.handOver(addresses.get(replica));
        eventually(() -> assertThat(server(replica).host()).isPresent());
        return server(replica).host().orElseThrow();
    }

    void awaitFollowing(int replica, QueueManager manager) {
        eventually(() -> assertThat(manager.status().replicas())
                .anyMatch(each -> each.address().equals(addresses.get(replica))
                        && each.state() != ReplicaInfo.State.COPYING
                        && each.state() != ReplicaInfo.State.UNREACHABLE));
    }

    @Override
    public void close() {
        List<ReplicaServer> all = List.copyOf(running.values());
        running.clear();
        all.stream()
                .map(server -> CompletableFuture.runAsync(server::close, task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
    }
}
