package io.lanner.benchmarks.broker;

import io.lanner.benchmarks.link.Endpoint;
import java.nio.file.Path;
import java.util.List;

/** {@code lanner serve}, as shipped unless there are {@code javaOptions}. */
public record Lanner(Installation installation, String javaOptions) implements Broker {
    @Override
    public String name() {
        return "lanner";
    }

    @Override
    public String setting() {
        return javaOptions.isEmpty() ? "defaults" : javaOptions;
    }

    @Override
    public Endpoint.Client client() {
        return Endpoint.Client.LANNER;
    }

    @Override
    public List<ProcessBuilder> configure(Path directory, Endpoint endpoint) {
        ProcessBuilder serve = installation.lanner(
                "serve", "--data", endpoint.dataDirectory().toString(), "--port", Integer.toString(endpoint.port()));
        serve.environment().put("LANNER_HTTP_PORT", "0");
        if (endpoint.client() == Endpoint.Client.LANNER_AMQP) {
            serve.environment().put("LANNER_AMQP_PORT", "0");
        }
        if (!javaOptions.isEmpty()) {
            serve.environment().put("JAVA_OPTS", javaOptions);
        }
        return List.of(serve);
    }

    @Override
    public boolean isReady(String output) {
        return output.lines().anyMatch(line -> line.startsWith("ready"));
    }
}
