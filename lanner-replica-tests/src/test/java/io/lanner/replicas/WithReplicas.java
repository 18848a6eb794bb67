package io.lanner.replicas;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.cli.Lanner;
import io.lanner.cli.shell.Output;
import io.lanner.cli.shell.Shell;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Replicas in this JVM, none of them started yet, and the command line. */
abstract class WithReplicas {
    static final Duration WAIT = Duration.ofSeconds(30);

    @TempDir
    Path home;

    Replicas replicas;
    Complaints complaints;

    private final Deque<AutoCloseable> open = new ArrayDeque<>();

    @BeforeEach
    void prepare() {
        complaints = keep(new Complaints());
        replicas = keep(new Replicas(home.resolve("data")));
    }

    @AfterEach
    void closeAll() throws Exception {
        while (!open.isEmpty()) {
            open.pop().close();
        }
        assertThat(complaints.errors).isEmpty();
    }

    <T extends AutoCloseable> T keep(T resource) {
        open.push(resource);
        return resource;
    }

    QueueManager connect(int replica) {
        return keep(QueueManager.connect(replicas.data(replica)));
    }

    String token() throws IOException {
        return Files.readString(replicas.data(0).resolve("owner.token")).strip();
    }

    /** What it prints, on either stream. */
    String lanner(int replica, String... arguments) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        Lanner.run(
                List.of(arguments),
                new Shell(
                        InputStream.nullInputStream(),
                        new Output(printed),
                        new PrintStream(printed, true, UTF_8),
                        Map.of("LANNER_DATA", replicas.data(replica).toString()),
                        "",
                        (question, secret) -> Optional.empty()));
        return printed.toString(UTF_8);
    }

    static List<String> drain(MessageQueue queue) {
        return queue.receiveBatch(1000, Duration.ZERO).stream()
                .map(Message::label)
                .toList();
    }
}
