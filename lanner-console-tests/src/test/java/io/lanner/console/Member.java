package io.lanner.console;

import io.lanner.QueueManager;
import io.lanner.gateway.SignInLinks;
import io.lanner.server.Server;
import io.lanner.server.Setting;
import io.lanner.server.Settings;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** A server with its console, on loopback ports that it keeps through a restart. */
final class Member implements AutoCloseable {
    final Path data;
    QueueManager owner;
    private final String name;
    private Server server;

    Member(Path parent, String name) {
        this.data = parent.resolve(name);
        this.name = name;
        start();
    }

    void start() {
        server = Server.start(
                data,
                Settings.resolve(data, Map.of(Setting.NAME, name, Setting.PORT, "0"), Map.of(), Optional.empty()),
                Map.of());
        owner = server.host().connect();
    }

    String url() {
        return "http://127.0.0.1:" + server.ports().get("httpPort") + "/";
    }

    String link() {
        return url() + "#link=" + SignInLinks.make(server.host().inside().ownerToken(), System.currentTimeMillis());
    }

    @Override
    public void close() {
        owner.close();
        server.close();
    }
}
