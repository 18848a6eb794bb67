package io.lanner.benchmarks.broker;

import io.lanner.benchmarks.link.Endpoint;
import io.lanner.benchmarks.standin.StandInMain;
import java.nio.file.Path;
import java.util.List;

/** No broker, but the most that the AMQP client can drive. */
public record StandIn(Installation installation) implements Broker {
    public static final String NAME = "stand-in";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String setting() {
        return "defaults";
    }

    @Override
    public Endpoint.Client client() {
        return Endpoint.Client.STAND_IN_AMQP;
    }

    @Override
    public List<ProcessBuilder> configure(Path directory, Endpoint endpoint) {
        return List.of(installation.java(List.of(
                "-XX:+UseParallelGC",
                "-cp",
                installation.classes(),
                StandInMain.class.getName(),
                Integer.toString(endpoint.port()))));
    }

    @Override
    public boolean isReady(String output) {
        return output.contains("ready");
    }
}
