package io.lanner.cli;

import static io.lanner.cli.SpawnedServer.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.ConnectOptions;
import io.lanner.QueueManager;
import io.lanner.core.MessageQueueException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(OS.WINDOWS) // It has no SIGTERM.
class StopTest extends SpawningTest {
    private static final String LOG = "logs/lanner.0.log";

    @Test
    void sigtermUnderLoadWaitsForAnActionLosesNothingAndLeavesNothingToRecover() throws Exception {
        Process server = serveWithActionRunning("1m");
        AtomicInteger acknowledged = new AtomicInteger();
        CompletableFuture<?> load =
                CompletableFuture.runAsync(() -> sendUntilRefused(acknowledged), task -> new Thread(task).start());
        eventually(() -> assertThat(acknowledged).hasValueGreaterThan(100));
        byte[] checkpoint = Files.readAllBytes(data.resolve("store/checkpoint"));

        terminate(server);
        Files.createFile(temporary.resolve("go"));

        assertThat(server.waitFor()).isZero();
        load.join();
        assertThat(Files.readAllBytes(data.resolve("store/checkpoint")))
                .as("a last checkpoint, which spares the next start a replay")
                .isNotEqualTo(checkpoint);
        new Run(data, "serve", "--port", "0", "--http-port", "none", "--until-input-ends").ok();
        assertThat(log()).doesNotContain("recovering", "WARNING", "ERROR").endsWith("INFO Stopped cleanly\n");
        assertThat(data.resolve("store")).isDirectoryNotContaining("glob:**/torn-*");
        assertThat(new Run(data, "peek", "q", "--all").ok()).startsWith(Run.numberedLines(acknowledged.get()));
        assertThat(new Run(data, "peek", "work", "--all").ok()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1m, true, after a second signal", "1s, false, after the stop-timeout of 1s"})
    void impatienceEndsTheActionAndKeepsItsMessage(String timeout, boolean signalsAgain, String reason)
            throws Exception {
        Process server = serveWithActionRunning(timeout);
        ProcessHandle action = server.children().findFirst().orElseThrow();

        terminate(server);
        if (signalsAgain) {
            server.toHandle().destroy();
        }

        assertThat(server.waitFor()).isZero();
        assertThat(action.onExit()).succeedsWithin(SpawnedServer.PATIENCE);
        assertThat(log()).contains(reason, "Stopped cleanly");
        assertThat(new Run(data, "peek", "work", "--all").ok()).isEqualTo("job\n");
    }

    @Test
    void sigtermDuringTheStartIsACleanStopToo() throws Exception {
        Path pipe = temporary.resolve("settings");
        Tool.output("mkfifo", pipe.toString());
        Process server = start(Run.process(data, "serve", "--port", "0", "--http-port", "none", "--config", "" + pipe));

        // The pipe opens once the server reads its settings, and holds it there.
        try (OutputStream settings = Files.newOutputStream(pipe)) {
            server.toHandle().destroy();
            settings.write('\n');
        }

        assertThat(server.waitFor()).isZero();
        assertThat(log()).contains("Stopping on SIGTERM", "Stopped cleanly");
    }

    /** The action ends when there is a file {@code go}, or its directory is gone. */
    private Process serveWithActionRunning(String stopTimeout) throws IOException {
        Path action = Tool.standIn(
                temporary.resolve("action"),
                "cd \"${0%/*}\"; : > running; while [ -f running ] && [ ! -f go ]; do sleep 0.02; done");
        Process server = serve("--http-port", "none", "--stop-timeout", stopTimeout);
        new Run(data, "queue", "create", "work").ok();
        new Run(data, "trigger", "add", "t", "work", "--retries", "0", "--exec", action.toString()).ok();
        new Run(data, "send", "work", "job").ok();
        eventually(() -> assertThat(temporary.resolve("running")).exists());
        return server;
    }

    private void terminate(Process server) {
        server.toHandle().destroy();
        eventually(() -> assertThat(data.resolve(LOG)).content().contains("Stopping on SIGTERM"));
    }

    private void sendUntilRefused(AtomicInteger acknowledged) {
        ConnectOptions options = ConnectOptions.defaults().withReconnectTimeout(Duration.ZERO);
        try (QueueManager manager = QueueManager.connect(data, options)) {
            while (true) {
                manager.queue("q").send("line " + acknowledged.get());
                acknowledged.incrementAndGet();
            }
        } catch (MessageQueueException stopped) {
            // That is how the load ends.
        }
    }

    private String log() throws IOException {
        return Files.readString(data.resolve(LOG));
    }
}
