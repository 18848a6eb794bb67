package io.lanner.embedded;

import static io.lanner.embedded.Checks.PATIENCE;

import io.lanner.ConnectOptions;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A client behind a {@link Proxy}, and a queue manager that can be restarted under it. */
abstract class Proxied {
    enum Break {
        LOST_CONNECTION,
        RESTART
    }

    @TempDir
    Path temporary;

    Path data;
    Host host;
    Proxy proxy;
    QueueManager manager;
    MessageQueue plain;
    MessageQueue orders;

    /** Past the proxy, to see what really happened. */
    QueueManager direct;

    @BeforeEach
    void start() throws IOException {
        data = temporary.resolve("data");
        proxy = new Proxy(null);
        startHost();
        manager = connect(PATIENCE);
        plain = manager.queue("plain");
        orders = manager.queue("orders");
    }

    @AfterEach
    void stop() throws IOException {
        try {
            manager.close();
        } finally {
            stopHost();
            proxy.close();
        }
    }

    QueueManager connect(Duration patience) throws IOException {
        String token = Files.readString(data.resolve("owner.token"));
        return QueueManager.connect(
                proxy.url(),
                ConnectOptions.defaults().withCredential("owner", token).withReconnectTimeout(patience));
    }

    void startHost() {
        startHostUnseen();
        reveal();
    }

    void startHostUnseen() {
        host = Host.start(data, EmbeddedOptions.defaults());
        direct = host.connect();
        direct.ensureQueue("plain");
        direct.ensureQueue("orders", QueueOptions.transactional());
    }

    void reveal() {
        proxy.leadTo(host.address().orElseThrow());
    }

    void stopHost() {
        proxy.leadTo(null);
        direct.close();
        host.close();
        host.awaitStop();
    }

    void cause(Break kind) {
        if (kind == Break.RESTART) {
            stopHost();
            startHost();
        } else {
            proxy.line().cut();
        }
    }

    QueueInfo stored(String queue) {
        return direct.queue(queue).info();
    }
}
