package io.lanner.formats.recipes;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.embedded.Host;
import io.lanner.formats.XmlMessageFormatter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The everyday tasks of a System.Messaging program, done through the public API alone. A subclass's tests run over
 * each kind of connection, each with an empty queue manager named {@code depot}.
 */
@ParameterizedClass
@EnumSource(Recipes.Connection.class)
abstract class Recipes {
    enum Connection {
        IN_PROCESS,
        TCP
    }

    /** Only a failing test waits this long. */
    static final Duration PATIENCE = Duration.ofSeconds(30);

    static final String ORDERS = ".\\Private$\\orders";
    static final XmlMessageFormatter XML = new XmlMessageFormatter();

    @Parameter
    Connection connection;

    @TempDir
    Path temporary;

    QueueManager manager;

    private Host host;
    private final List<QueueManager> clients = new ArrayList<>();

    @BeforeEach
    void start() {
        host = Host.start(temporary.resolve("data"), EmbeddedOptions.defaults().withName("depot"));
        manager = connect();
    }

    @AfterEach
    void stop() {
        try {
            clients.forEach(QueueManager::close);
        } finally {
            host.close();
        }
        host.awaitStop(); // Fails the test if it brought the engine down.
    }

    void restart() {
        stop();
        start();
    }

    /** Stands for another program. */
    QueueManager connect() {
        QueueManager client =
                connection == Connection.TCP ? QueueManager.connect(temporary.resolve("data")) : host.connect();
        clients.add(client);
        return client;
    }

    static String text(Message message) {
        return message.body(String.class);
    }

    /** What is waiting, which stays there. */
    static List<String> texts(MessageQueue queue) {
        return queue.browse().map(Recipes::text).toList();
    }

    static void assertFails(ErrorCode code, ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOf(MessageQueueException.class).hasFieldOrPropertyWithValue("code", code);
    }
}
