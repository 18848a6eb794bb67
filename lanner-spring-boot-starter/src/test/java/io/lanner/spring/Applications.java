package io.lanner.spring;

import static org.awaitility.Awaitility.await;

import io.lanner.Listener;
import io.lanner.Message;
import io.lanner.QueueManager;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Configuration;

/** Applications that find the starter as a user's would, and ways to look into their queues. */
final class Applications {
    static final String NO_DATABASE =
            "spring.autoconfigure.exclude=org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration";
    static final Duration PATIENCE = Duration.ofSeconds(30);

    /** Held, since a logger that is collected forgets its level. Many handlers here fail on purpose. */
    private static final Logger LISTENER_LOG = Logger.getLogger(Listener.class.getName());

    @Configuration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    static class Plain {}

    record Order(String id, int quantity) {}

    private Applications() {}

    static ApplicationContextRunner unconfigured() {
        LISTENER_LOG.setLevel(Level.OFF);
        return new ApplicationContextRunner().withUserConfiguration(Plain.class).withPropertyValues(NO_DATABASE);
    }

    /** Connects over TCP, and has the queues {@code in} and {@code out}. */
    static ApplicationContextRunner connectedTo(Path directory) {
        return withQueues().withPropertyValues("lanner.connect.directory=" + directory);
    }

    static ApplicationContextRunner embeddedIn(Path directory) {
        return withQueues().withPropertyValues("lanner.embedded.directory=" + directory);
    }

    private static ApplicationContextRunner withQueues() {
        return unconfigured().withPropertyValues("lanner.queues[0].path=in", "lanner.queues[1].path=out");
    }

    static List<String> bodies(QueueManager manager, String queue) {
        return manager.queue(queue).browse().map(Message::bodyText).toList();
    }

    static Message next(QueueManager manager, String queue) {
        return manager.queue(queue).receive(PATIENCE).orElseThrow();
    }

    static void eventually(Runnable assertions) {
        await().atMost(PATIENCE).pollInterval(Duration.ofMillis(10)).untilAsserted(assertions::run);
    }
}
