package io.lanner.server;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** What {@code lanner serve} runs: a lone {@link Server}, or a {@link ReplicaServer}. */
public interface Serving extends AutoCloseable {
    /** Returns once it takes connections. Triggers' programs get the environment. */
    static Serving start(Path dataDirectory, ServerOptions options, Map<String, String> environment) {
        return options.replicas().isPresent()
                ? ReplicaServer.start(dataDirectory, options, environment)
                : Server.start(dataDirectory, options, environment);
    }

    String name();

    /** Where this machine's programs connect. */
    InetSocketAddress address();

    /** Those of the gateways, by their names in {@link io.lanner.client.Endpoints#FILE}. */
    Map<String, Integer> ports();

    /** For one of the {@link #ports}. */
    boolean usesTls(String port);

    /** Completes, in whichever way, when it no longer serves. */
    CompletableFuture<?> stopped();

    /** Waits for running actions. */
    @Override
    void close();

    /** Closes the store cleanly, for when a {@link #close} is held up by an action. */
    void closeStore();

    /**
     * Waits until the store is closed.
     *
     * @throws io.lanner.core.MessageQueueException if it stopped by itself
     */
    void awaitStop();
}
