package io.lanner.examples.purchasing;

import io.lanner.QueueManager;
import io.lanner.core.QueueOptions;
import io.lanner.embedded.Embedded;
import io.lanner.embedded.EmbeddedOptions;
import java.nio.file.Path;

/** Two machines on one computer: each is a queue manager with its own directory, name and loopback port. */
final class Network {
    private final Path directory;

    Network(Path directory) {
        this.directory = directory;
    }

    QueueManager switchOn(String machine) {
        return Embedded.open(file(machine, "queues"), EmbeddedOptions.defaults().withName(machine));
    }

    Path file(String machine, String name) {
        return directory.resolve(machine).resolve(name);
    }

    /** Needed once only. Between real machines, a person carries the token across. */
    void installInventory(QueueManager purchasing) {
        String token = purchasing.machines().invite();
        try (QueueManager inventory = switchOn("inventory")) {
            inventory.ensureQueue(Inventory.REQUESTS, QueueOptions.transactional());
            inventory.machines().join(token);
        }
    }
}
