package io.lanner.benchmarks.broker;

import io.lanner.benchmarks.link.Endpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Lanner as three replicas on this machine. The client starts from the last one's directory. */
public record ThreeReplicas(Lanner lanner) implements LannerVariant {
    private static final int REPLICAS = 3;

    @Override
    public List<ProcessBuilder> configure(Path directory, Endpoint endpoint) throws IOException {
        Path secret =
                Files.writeString(directory.resolve("secret"), UUID.randomUUID().toString());
        List<String> addresses = new ArrayList<>();
        while (addresses.size() < REPLICAS) {
            addresses.add(Endpoint.HOST + ":" + Broker.freePort());
        }
        List<ProcessBuilder> processes = new ArrayList<>();
        for (int i = 1; i <= REPLICAS; i++) {
            Endpoint own = i == REPLICAS ? endpoint : new Endpoint(client(), 0, directory.resolve("replica-" + i));
            Map<String, String> settings = Map.of(
                    "LANNER_NAME", "bench",
                    "LANNER_REPLICAS", String.join(",", addresses),
                    "LANNER_REPLICA_ADDRESS", addresses.get(i - 1),
                    "LANNER_REPLICA_SECRET_FILE", secret.toString());
            processes.addAll(new WithSettings(lanner, settings).configure(directory, own));
        }
        return processes;
    }

    @Override
    public boolean isReady(String output) {
        return output.lines().filter(line -> line.startsWith("ready")).count() == REPLICAS;
    }
}
