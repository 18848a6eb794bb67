package io.lanner.benchmarks.broker;

import io.lanner.benchmarks.link.Endpoint;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Lanner with more in its environment. */
public record WithSettings(Lanner lanner, Map<String, String> environment) implements Broker {
    @Override
    public String name() {
        return lanner.name();
    }

    @Override
    public String setting() {
        return lanner.setting();
    }

    @Override
    public Endpoint.Client client() {
        return lanner.client();
    }

    @Override
    public List<ProcessBuilder> configure(Path directory, Endpoint endpoint) {
        List<ProcessBuilder> commands = lanner.configure(directory, endpoint);
        commands.forEach(command -> command.environment().putAll(environment));
        return commands;
    }

    @Override
    public boolean isReady(String output) {
        return lanner.isReady(output);
    }
}
