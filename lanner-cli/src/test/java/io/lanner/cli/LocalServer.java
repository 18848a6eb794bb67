package io.lanner.cli;

import io.lanner.QueueManager;
import io.lanner.server.Server;
import io.lanner.server.Setting;
import io.lanner.server.Settings;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A server with HTTP and AMQP in this process, which starts many times sooner than a spawned one. */
final class LocalServer implements AutoCloseable {
    final Path data;
    final QueueManager owner;
    final Gateways gateways;
    private final Server server;

    LocalServer(Path data, Map<Setting, String> flags) throws IOException {
        Map<Setting, String> all = new HashMap<>(flags);
        all.putAll(Map.of(Setting.PORT, "0", Setting.AMQP_PORT, "0"));
        this.data = data;
        server = Server.start(data, Settings.resolve(data, all, Map.of(), Optional.empty()), Map.of());
        owner = server.host().connect();
        gateways = new Gateways(data);
    }

    int port() {
        return server.host().address().orElseThrow().getPort();
    }

    URI url(String scheme) {
        return URI.create(scheme + "://127.0.0.1:" + port());
    }

    /** Adds a user with no password, and returns a token of its. */
    String newUser(String name) {
        owner.users().add(name, Optional.empty(), false);
        return owner.tokens().create(name, name, Duration.ofHours(1));
    }

    /** A command that connects by URL. */
    Run run(String user, String password, String... arguments) {
        return new Run(data.resolve("elsewhere"), arguments)
                .variable("LANNER_URL", url("lanner").toString())
                .variable("LANNER_USER", user)
                .variable("LANNER_PASSWORD", password);
    }

    @Override
    public void close() {
        owner.close();
        server.close();
    }
}
