package io.lanner.benchmarks.broker;

import io.lanner.benchmarks.link.Endpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Three RabbitMQ nodes, each set up as the lone one is. The client's node leads its queues, which is RabbitMQ's best case. */
public final class RabbitCluster implements Broker {
    private static final int NODES = 3;
    private static final String DISCOVERY = """
            cluster_formation.peer_discovery_backend = classic_config
            cluster_formation.classic_config.nodes.1 = bench1@localhost
            cluster_formation.classic_config.nodes.2 = bench2@localhost
            cluster_formation.classic_config.nodes.3 = bench3@localhost
            """;

    private final RabbitMq node;
    private Map<String, String> environment = Map.of();

    public RabbitCluster(RabbitMq node) {
        this.node = node;
    }

    @Override
    public String name() {
        return node.name();
    }

    @Override
    public String setting() {
        return node.setting();
    }

    @Override
    public Endpoint.Client client() {
        return node.client();
    }

    @Override
    public List<ProcessBuilder> configure(Path directory, Endpoint endpoint) throws IOException {
        Path cookie = Files.writeString(
                directory.resolve(".erlang.cookie"), UUID.randomUUID().toString());
        Files.setPosixFilePermissions(cookie, PosixFilePermissions.fromString("r--------"));
        String mapperPort = Integer.toString(Broker.freePort());
        List<ProcessBuilder> processes = new ArrayList<>();
        for (int i = 1; i <= NODES; i++) {
            Path home = Files.createDirectory(directory.resolve("node-" + i));
            List<ProcessBuilder> own = node.configure(
                    home,
                    new Endpoint(client(), i == NODES ? endpoint.port() : Broker.freePort(), home.resolve("data")));
            Files.writeString(home.resolve("rabbitmq.conf"), DISCOVERY, StandardOpenOption.APPEND);
            for (ProcessBuilder process :
                    own.subList(i == 1 ? 0 : 1, own.size())) { // They share the first one's port mapper.
                process.environment()
                        .putAll(Map.of(
                                "HOME",
                                directory.toString(),
                                "ERL_EPMD_PORT",
                                mapperPort,
                                "RABBITMQ_NODENAME",
                                "bench" + i + "@localhost"));
                environment = process.environment();
                processes.add(process);
            }
        }
        return processes;
    }

    /** Nodes that had failed to meet would each keep their queues alone. */
    @Override
    public boolean isReady(String output) throws IOException {
        if (output.lines().filter(node::isReady).count() < NODES) {
            return false;
        }
        ProcessBuilder check = Installation.command(
                node.installation().peers().resolve("rabbitmq/lib/rabbitmq/sbin/rabbitmqctl"),
                List.of("await_online_nodes", Integer.toString(NODES), "--timeout", "30"));
        check.environment().putAll(environment);
        if (check.redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .onExit()
                        .join()
                        .exitValue()
                != 0) {
            throw new IOException("RabbitMQ's nodes did not form a cluster");
        }
        return true;
    }
}
