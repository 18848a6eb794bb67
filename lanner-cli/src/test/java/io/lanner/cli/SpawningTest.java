package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a data directory with an empty queue {@code q}, and kills the processes that it started. */
abstract class SpawningTest {
    private final List<Process> started = new CopyOnWriteArrayList<>();

    @TempDir
    Path temporary;

    Path data;

    @BeforeEach
    void createQueue() {
        data = temporary.resolve("data");
        new Run(data, "queue", "create", "q").ok();
    }

    @AfterEach
    void killAll() {
        started.forEach(SpawningTest::kill);
    }

    /** On any free port, with those flags. */
    Process serve(String... flags) throws IOException {
        Stream<String> arguments = Stream.concat(Stream.of("serve", "--port", "0"), Stream.of(flags));
        return ready(Run.process(data, arguments.toArray(String[]::new)));
    }

    Process ready(ProcessBuilder builder) throws IOException {
        Process server = start(builder);
        assertThat(server.inputReader(UTF_8).readLine()).startsWith("ready lanner://127.0.0.1:");
        return server;
    }

    Process start(ProcessBuilder builder) throws IOException {
        Process process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        started.add(process);
        return process;
    }

    static void kill(Process process) {
        process.destroyForcibly().onExit().join();
    }
}
