package io.lanner.benchmarks.broker;

import io.lanner.benchmarks.link.Endpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One RabbitMQ node without plugins, and an Erlang port mapper of its own. */
public record RabbitMq(Installation installation) implements Broker {
    private static final String CONFIGURATION = """
            listeners.tcp.1 = 127.0.0.1:%d
            distribution.listener.interface = 127.0.0.1
            quorum_queue.commands_soft_limit = 512
            """;

    @Override
    public String name() {
        return "rabbitmq";
    }

    @Override
    public String setting() {
        return "tuned";
    }

    @Override
    public Endpoint.Client client() {
        return Endpoint.Client.RABBIT_QUORUM;
    }

    @Override
    public List<ProcessBuilder> configure(Path directory, Endpoint endpoint) throws IOException {
        Path home = installation.peers().resolve("rabbitmq");
        Path configuration =
                Files.writeString(directory.resolve("rabbitmq.conf"), CONFIGURATION.formatted(endpoint.port()));
        Path plugins = Files.writeString(directory.resolve("plugins"), "[].\n");
        Map<String, String> environment = Map.ofEntries(
                Map.entry("HOME", directory.toString()),
                Map.entry("PATH", home.resolve("bin") + ":" + System.getenv("PATH")),
                Map.entry("ERL_EPMD_ADDRESS", Endpoint.HOST),
                Map.entry("ERL_EPMD_PORT", Integer.toString(Broker.freePort())),
                Map.entry("ERL_AFLAGS", "-start_epmd false -kernel inet_dist_use_interface {127,0,0,1}"),
                Map.entry("RABBITMQ_NODENAME", "bench@localhost"),
                Map.entry("RABBITMQ_DIST_PORT", Integer.toString(Broker.freePort())),
                Map.entry("RABBITMQ_CONFIG_FILE", configuration.toString()),
                Map.entry("RABBITMQ_ENABLED_PLUGINS_FILE", plugins.toString()),
                Map.entry("RABBITMQ_MNESIA_BASE", endpoint.dataDirectory().toString()),
                Map.entry("RABBITMQ_LOG_BASE", directory.resolve("logs").toString()),
                // Makes the script exec the VM, so that the process we start is the one to measure.
                Map.entry("RUNNING_UNDER_SYSTEMD", "true"));
        List<ProcessBuilder> processes = List.of(
                Installation.command(home.resolve("bin/epmd"), List.of()),
                Installation.command(home.resolve("lib/rabbitmq/sbin/rabbitmq-server"), List.of()));
        processes.forEach(process -> process.environment().putAll(environment));
        return processes;
    }

    @Override
    public boolean isReady(String output) {
        return output.contains("completed with");
    }
}
