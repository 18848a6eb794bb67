package io.lanner.cli;

import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.embedded.Host;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a queue manager on a loopback port, with an empty queue {@code q}. */
abstract class ServedTest {
    @TempDir
    Path temporary;

    Path data;
    Host host;
    QueueManager manager;
    MessageQueue queue;

    @BeforeEach
    void startQueueManager() {
        data = temporary.resolve("data");
        host = Host.start(data, EmbeddedOptions.defaults());
        manager = host.connect();
        queue = manager.createQueue("q");
    }

    @AfterEach
    void stopQueueManager() {
        manager.close();
        host.close();
    }

    Run lanner(String... arguments) {
        return new Run(data, arguments);
    }
}
