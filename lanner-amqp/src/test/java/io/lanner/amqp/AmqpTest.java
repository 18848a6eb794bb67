package io.lanner.amqp;

import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.embedded.Host;
import io.lanner.gateway.Gates;
import io.lanner.gateway.Gateway;
import io.lanner.gateway.Listening;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.Callable;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a queue manager that serves AMQP, with an empty queue {@code q}. */
abstract class AmqpTest {
    Host host;
    Gateway gateway;
    QueueManager manager;
    MessageQueue queue;
    String token;

    @BeforeEach
    void serve(@TempDir Path data) throws IOException {
        host = Host.start(data, EmbeddedOptions.defaults().withName("store-7"));
        manager = host.connect();
        queue = manager.createQueue("q");
        token = Files.readString(data.resolve("owner.token")).strip();
        startGateway();
    }

    void startGateway() {
        gateway = AmqpGateway.start(
                new Gates(host), new Listening(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), null));
    }

    @AfterEach
    void stop() {
        gateway.close();
        manager.close();
        host.close();
        host.awaitStop();
    }

    static void eventually(Callable<Boolean> condition) {
        Awaitility.await()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofSeconds(30))
                .until(condition);
    }

    static byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        new Random(count).nextBytes(bytes);
        return bytes;
    }
}
