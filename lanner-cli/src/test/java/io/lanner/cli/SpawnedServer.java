package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.QueueManager;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.qpid.jms.JmsConnectionFactory;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** {@code lanner serve} with HTTP and AMQP, as a process that can be killed and comes back on the same ports. */
final class SpawnedServer implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(30);

    /** Kept, since a logger forgets its level when it is collected. */
    private static final Logger QPID = Logger.getLogger("org.apache.qpid");

    static {
        QPID.setLevel(Level.OFF);
    }

    final Path data;
    private final List<String> options;
    private Process process;
    private QueueManager manager;
    private int port;
    private int httpPort;
    private int amqpPort;

    SpawnedServer(Path data, String... options) throws IOException {
        this.data = data;
        this.options = List.of(options);
        start();
    }

    static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .atMost(PATIENCE)
                .untilAsserted(assertion);
    }

    void start() throws IOException {
        List<String> arguments = new ArrayList<>(List.of("serve", "--json", "--port", Integer.toString(port)));
        arguments.addAll(List.of("--http-port", Integer.toString(httpPort), "--amqp-port", Integer.toString(amqpPort)));
        arguments.addAll(options);
        process = Run.process(data, arguments.toArray(String[]::new))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String line = process.inputReader(UTF_8).readLine();
        assertThat(line).as("the server's first line").contains("\"ready\":true");
        JsonNode ready = JsonMapper.shared().readTree(line);
        String url = ready.required("url").asString();
        port = Integer.parseInt(url.substring(url.lastIndexOf(':') + 1));
        httpPort = ready.required("httpPort").asInt();
        amqpPort = ready.required("amqpPort").asInt();
        manager = QueueManager.connect(data);
    }

    void kill() {
        manager.close();
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }

    /** The Java client. It is another one after a restart. */
    QueueManager manager() {
        return manager;
    }

    int port() {
        return port;
    }

    int httpPort() {
        return httpPort;
    }

    int amqpPort() {
        return amqpPort;
    }

    String amqpUrl() {
        return "amqp://127.0.0.1:" + amqpPort;
    }

    String token() throws IOException {
        return Files.readString(data.resolve("owner.token")).strip();
    }

    JmsConnectionFactory jms(String options) throws IOException {
        return new JmsConnectionFactory("owner", token(), amqpUrl() + options);
    }
}
