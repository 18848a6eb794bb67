package io.lanner.benchmarks.broker;

import io.lanner.benchmarks.link.Endpoint;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Lanner with more in its environment. */
public record WithSettings(Lanner lanner, Map<String, String> environment) implements LannerVariant {
    @Override
    public List<ProcessBuilder> configure(Path directory, Endpoint endpoint) {
        List<ProcessBuilder> commands = lanner.configure(directory, endpoint);
        commands.forEach(command -> command.environment().putAll(environment));
        return commands;
    }
}
