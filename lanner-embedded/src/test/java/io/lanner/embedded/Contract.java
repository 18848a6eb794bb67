package io.lanner.embedded;

import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.QueueOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs a subclass's tests over each kind of connection, each test with a queue manager of its own. */
@ParameterizedClass
@MethodSource("connections")
abstract class Contract {
    enum Connection {
        IN_PROCESS,
        TCP,
        /** Over TCP, to three replicas. Only a module that can run those has it. */
        REPLICAS
    }

    static List<Connection> connections() {
        return ServiceLoader.load(Site.class).findFirst().isPresent()
                ? List.of(Connection.REPLICAS)
                : List.of(Connection.IN_PROCESS, Connection.TCP);
    }

    record Order(String id, int quantity) {}

    @Parameter
    Connection connection;

    @TempDir
    Path temporary;

    Host host;
    QueueManager manager;

    /** Not transactional. */
    MessageQueue plain;

    /** Transactional. */
    MessageQueue orders;

    private final Optional<Site> site = ServiceLoader.load(Site.class).findFirst();
    private final List<QueueManager> clients = new CopyOnWriteArrayList<>();

    @BeforeEach
    void start() {
        start(EmbeddedOptions.defaults().withName("store-7"));
    }

    private void start(EmbeddedOptions options) {
        Path data = temporary.resolve("data");
        host = site.isPresent() ? site.get().start(data, options) : Host.start(data, options);
        manager = connect();
        plain = manager.ensureQueue("plain");
        orders = manager.ensureQueue("orders", QueueOptions.transactional());
    }

    @AfterEach
    void stop() {
        try {
            clients.forEach(QueueManager::close);
        } finally {
            site.ifPresentOrElse(Site::stop, host::close);
        }
        if (site.isEmpty()) {
            host.awaitStop(); // Fails the test if it brought the engine down.
        }
    }

    void restart(EmbeddedOptions options) {
        stop();
        start(options);
    }

    QueueManager connect() {
        QueueManager client =
                connection != Connection.IN_PROCESS ? QueueManager.connect(temporary.resolve("data")) : host.connect();
        clients.add(client);
        return client;
    }
}
