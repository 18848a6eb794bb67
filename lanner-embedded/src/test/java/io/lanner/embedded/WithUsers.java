package io.lanner.embedded;

import io.lanner.ConnectOptions;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A queue manager named shop with the queue {@code orders}, and a way to connect to it as anybody. */
abstract class WithUsers {
    private final ArrayDeque<AutoCloseable> open = new ArrayDeque<>();

    @TempDir
    Path temporary;

    Host host;
    QueueManager owner;
    MessageQueue orders;

    @BeforeEach
    void startShop() {
        host = start("shop");
        owner = keep(host.connect());
        orders = owner.ensureQueue("orders");
    }

    @AfterEach
    void closeAll() throws Exception {
        while (!open.isEmpty()) {
            open.pop().close();
        }
    }

    Host start(String name) {
        return keep(
                Host.start(temporary.resolve(name), EmbeddedOptions.defaults().withName(name)));
    }

    <T extends AutoCloseable> T keep(T resource) {
        open.push(resource);
        return resource;
    }

    /** A new user, who has no rights. */
    QueueManager user(String name) {
        owner.users().add(name, Optional.empty(), false);
        return connect(owner.tokens().create(name, name, Duration.ofHours(1)));
    }

    QueueManager connect(String token) {
        return connect("", token);
    }

    QueueManager connect(String user, String password) {
        return keep(QueueManager.connect(
                URI.create("lanner://127.0.0.1:" + host.address().orElseThrow().getPort()),
                ConnectOptions.defaults().withCredential(user, password)));
    }

    /** Every file of that machine's, as one text with a character for each byte. */
    String disk(String name) throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.walk(temporary.resolve(name))) {
            for (Path file : files.filter(Files::isRegularFile)
                    .filter(each -> !each.endsWith("lock"))
                    .toList()) {
                all.append(Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return all.toString();
    }
}
