package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** What shows only between real processes: signals, crashes, locks and small heaps. */
class ProcessesTest extends SpawningTest {

    @Test
    void linesSurviveAKillDuringTheSendAndAnotherDuringTheReceive() throws Exception {
        byte[] lines = Run.numberedLines(150_000).getBytes(UTF_8);
        Process server = serve();
        Process sender = start(Run.process(data, "send", "q", "--lines"));
        try (OutputStream input = sender.getOutputStream()) {
            input.write(lines, 0, lines.length / 2);
            input.flush();
            new Run(data, "peek", "q", "--timeout", "1m").ok();
            kill(server);
            server = serve();
            input.write(lines, lines.length / 2, lines.length - lines.length / 2);
        }
        assertThat(sender.waitFor()).isZero();

        Process receiver = start(Run.process(data, "receive", "q", "--all"));
        ByteArrayOutputStream received = new ByteArrayOutputStream();
        received.write(receiver.getInputStream().readNBytes(lines.length / 3));
        kill(server);
        serve();
        receiver.getInputStream().transferTo(received);

        assertThat(receiver.waitFor()).isZero();
        assertThat(Arrays.mismatch(received.toByteArray(), lines)).isEqualTo(-1);
        assertThat(new Run(data, "peek", "q", "--all").ok()).isEmpty();
    }

    @Test
    void aBodyLargerThanEveryHeapMakesTheRoundTrip() throws Exception {
        Path original = temporary.resolve("original");
        Path copy = temporary.resolve("copy");
        try (OutputStream out = Files.newOutputStream(original)) {
            Random random = new Random(2);
            byte[] block = new byte[1 << 20];
            for (int i = 0; i < 150; i++) {
                random.nextBytes(block);
                out.write(block);
            }
        }
        serve();

        assertThat(start(Run.process(data, "send", "q", "--file", original.toString()))
                        .waitFor())
                .isZero();
        assertThat(start(Run.process(data, "peek", "q", "--json").redirectOutput(copy.toFile()))
                        .waitFor())
                .isZero();
        assertThat(Files.size(copy)).isGreaterThan(Files.size(original) * 4 / 3);
        assertThat(start(Run.process(data, "receive", "q", "--raw").redirectOutput(copy.toFile()))
                        .waitFor())
                .isZero();

        assertThat(Files.mismatch(original, copy)).isEqualTo(-1);
    }

    @Test
    void serveNamesWhatStandsInItsWayAndTheRunningServerCarriesOn() throws IOException {
        serve();
        String port = JsonMapper.shared()
                .readTree(data.resolve("endpoints.json"))
                .get("port")
                .asString();
        Path other = temporary.resolve("other");

        new Run(data, "serve", "--port", "0").fails(1, data.toString());
        new Run(other, "serve", "--port", port).fails(1, port);
        new Run(other, "serve", "--port", "0").variable("LANNER_QUOTA", "lots").fails(1, "LANNER_QUOTA");
        new Run(
                        other,
                        "serve",
                        "--port",
                        "0",
                        "--config",
                        other.resolve("absent.toml").toString())
                .fails(1, "absent.toml");

        assertThat(new Run(data, "status").ok()).contains("running since");
    }

    @Test
    void theDemoChecksItself() {
        assertThat(new Run(data, "demo").ok()).contains("kill -9").endsWith("exactly once, in order.\n");
    }

    @Test
    void theLaunchersRehearsalRuns() throws Exception {
        ProcessBuilder rehearsal =
                new ProcessBuilder(Run.java(Rehearsal.class)).redirectOutput(ProcessBuilder.Redirect.DISCARD);

        assertThat(start(rehearsal).waitFor()).isZero();
    }
}
