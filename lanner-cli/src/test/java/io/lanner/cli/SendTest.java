package io.lanner.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.core.QueueOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SendTest extends ServedTest {
    @Test
    void everyPropertyArrives() {
        String id = lanner(
                        "send",
                        "q",
                        "@café ☕",
                        "--label",
                        "étiquette",
                        "--priority",
                        "6",
                        "--express",
                        "--correlation-id",
                        "c-1",
                        "--response-queue",
                        "replies",
                        "--content-type",
                        "text/csv",
                        "--app-specific",
                        "-7",
                        "--header",
                        "a=1=2",
                        "--header",
                        "b=")
                .ok();

        Message message = queue.receive();
        assertThat(message.id() + "\n").isEqualTo(id);
        assertThat(message.bodyText()).isEqualTo("@café ☕");
        assertThat(message.label()).isEqualTo("étiquette");
        assertThat(message.priority()).isEqualTo(6);
        assertThat(message.isExpress()).isTrue();
        assertThat(message.correlationId()).contains("c-1");
        assertThat(message.responseQueue()).contains("./private$/replies");
        assertThat(message.contentType()).isEqualTo("text/csv");
        assertThat(message.appSpecific()).isEqualTo(-7);
        assertThat(message.headers()).isEqualTo(Map.of("a", "1=2", "b", ""));
    }

    @Test
    void aMissingQueueOrFileIsNamed() {
        lanner("send", "nowhere", "text").fails(1, "nowhere");
        lanner("send", "nowhere", "--lines").fails(1, "nowhere");
        lanner("send", "q", "--file", temporary.resolve("absent").toString()).fails(1, "there is no file", "absent");
    }

    @Test
    void anyLinesComeBackByteForByte() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.write("\uFEFFfirst\r\n\n\n\0\n".getBytes(UTF_8));
        for (int length : new int[] {(256 << 10) - 14, (1 << 20) - 1, 1 << 20, (1 << 20) + 1, 3 << 20, 0}) {
            file.write(("\u00ff".repeat(length) + "\n").getBytes(ISO_8859_1));
        }
        byte[] noise = new byte[5 << 20];
        new Random(1).nextBytes(noise);
        file.write(noise);
        file.write('\n');

        lanner("send", "q", "--lines")
                .input(new ByteArrayInputStream(file.toByteArray()))
                .ok();

        assertThat(Arrays.mismatch(lanner("receive", "q", "--all").result().bytes(), file.toByteArray()))
                .isEqualTo(-1);
    }

    @Test
    void aLastLineNeedsNoLineFeed() {
        assertThat(lanner("send", "q", "--lines").input("a\nb").ok()).startsWith("sent 2 messages");
        assertThat(lanner("receive", "q", "--all").ok()).isEqualTo("a\nb\n");
    }

    @Test
    void aSlowPipesLinesDoNotWait() throws IOException {
        Pipe pipe = Pipe.open();
        CompletableFuture<Run.Result> sending = lanner("send", "q", "--lines")
                .input(Channels.newInputStream(pipe.source()))
                .start();

        try (OutputStream writer = Channels.newOutputStream(pipe.sink())) {
            writer.write("one\ntw".getBytes(UTF_8));
            assertThat(queue.receive(String.class)).isEqualTo("one");
            writer.write("o\n".getBytes(UTF_8));
            assertThat(queue.receive(String.class)).isEqualTo("two");
        }

        assertThat(sending.join().succeeded().out()).startsWith("sent 2 messages");
    }

    @Test
    void aRefusalLeavesNoHoleThoughLaterLinesWouldFit() {
        queue.update(QueueOptions.defaults().withQuota(500_000));
        String fits = Run.numberedLines(777);

        lanner("send", "q", "--lines")
                .input(fits + "x".repeat(600_000) + "\n" + Run.numberedLines(50_000))
                .fails(1, "777 lines sent", "quota");

        assertThat(lanner("receive", "q", "--all").ok()).isEqualTo(fits);
    }

    @Test
    void aSecondRunWithTheSameKeySendsOnlyTheRest() {
        String lines = Run.numberedLines(60_000);
        String[] send = {"send", "q", "--lines", "--idempotency-key", "monday", "--json"};
        queue.update(QueueOptions.defaults().withQuota(1_000_000));
        Run.Result refused = lanner(send).input(lines).result();
        long first = queue.info().count();
        refused.failed(1, first + " lines sent");
        queue.update(QueueOptions.defaults().withQuota(QueueOptions.NO_QUOTA));

        assertThat(lanner(send).input(lines).ok())
                .isEqualTo("{\"sent\":" + (60_000 - first) + ",\"skipped\":" + first + "}\n");
        assertThat(lanner(send).input(lines).ok()).isEqualTo("{\"sent\":0,\"skipped\":60000}\n");
        assertThat(lanner("receive", "q", "--all").ok()).isEqualTo(lines);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a\n", "b\na\nc\n", "a\nB\n", "ab\n\n"})
    void anotherInputUnderTheSameKeyIsAnError(String other) {
        lanner("send", "q", "--lines", "--atomic", "--idempotency-key", "k")
                .input("a\nb\n")
                .ok();

        lanner("send", "q", "--lines", "--idempotency-key", "k").input(other).fails(1, "use a new key");

        assertThat(queue.info().count()).isEqualTo(2);
    }

    @Test
    void aSingleMessageIsSentOnceUnderItsKey() {
        String id = lanner("send", "q", "--idempotency-key", "k")
                .input("piped\nbody")
                .ok();

        assertThat(lanner("send", "q", "--idempotency-key", "k")
                        .input("piped\nbody")
                        .ok())
                .isEqualTo(id);
        assertThat(lanner("receive", "q", "--all", "--raw").ok()).isEqualTo("piped\nbody");
    }

    @Test
    void atomicSendsAllOrNothing() {
        queue.update(QueueOptions.defaults().withQuota(1_000_000));

        lanner("send", "q", "--lines", "--atomic")
                .input(Run.numberedLines(60_000))
                .fails(1, " 0 lines sent", "quota");

        assertThat(queue.info().count()).isZero();
    }
}
