package io.lanner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Commands with no queue manager running. */
class OfflineTest {
    @TempDir
    Path data;

    @Test
    void onlyCreateMakesADirectory() {
        Path absent = data.resolve("absent");

        new Run(absent, "send", "q", "a").fails(1, absent.toString());
        new Run(absent, "status").fails(1, absent.toString());
        assertThat(absent).doesNotExist();

        new Run(absent, "queue", "create", "q").ok();
        assertThat(new Run(absent, "status").ok()).contains("not running");
    }

    @Test
    void whatIsThereCanBeReceivedAndWaitingIsRefused() {
        new Run(data, "queue", "create", "q").ok();
        new Run(data, "send", "q", "a").ok();

        new Run(data, "receive", "q", "--follow").fails(1, "lanner serve");
        assertThat(new Run(data, "receive", "q").ok()).isEqualTo("a\n");
        new Run(data, "receive", "q").fails(1, "lanner serve");
        new Run(data, "peek", "q", "--timeout", "1h").fails(1, "lanner serve");
        assertThat(new Run(data, "receive", "q", "--timeout", "0").result().status())
                .isEqualTo(3);
    }

    @Test
    void commandsThatStartTogetherTakeTurns() {
        new Run(data, "queue", "create", "q").ok();

        List<CompletableFuture<Run.Result>> sends = Stream.of("a", "b", "c", "d")
                .map(body -> new Run(data, "send", "q", body).start())
                .toList();

        sends.forEach(send -> send.join().succeeded());
        assertThat(new Run(data, "receive", "q", "--all").ok().lines()).containsExactlyInAnyOrder("a", "b", "c", "d");
    }
}
