package io.lanner.benchmarks.broker;

import io.lanner.benchmarks.link.Endpoint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A broker that is spoken to in AMQP 1.0. */
public record OverAmqp(Broker broker) implements Broker {
    @Override
    public String name() {
        return broker.name();
    }

    @Override
    public String setting() {
        return broker.setting();
    }

    @Override
    public Endpoint.Client client() {
        return switch (broker.client()) {
            case LANNER -> Endpoint.Client.LANNER_AMQP;
            case ARTEMIS_CORE -> Endpoint.Client.ARTEMIS_AMQP;
            default -> Endpoint.Client.RABBIT_QUORUM_AMQP;
        };
    }

    @Override
    public List<ProcessBuilder> configure(Path directory, Endpoint endpoint) throws IOException {
        return broker.configure(directory, endpoint);
    }

    @Override
    public boolean isReady(String output) throws IOException {
        return broker.isReady(output);
    }
}
