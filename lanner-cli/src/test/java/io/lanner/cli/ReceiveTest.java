package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.lanner.Message;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ReceiveTest extends ServedTest {
    @Test
    void anEmptyQueueIsStatus3ExceptWithAll() {
        assertThat(lanner("receive", "q", "--timeout", "1ms").result().status()).isEqualTo(3);
        assertThat(lanner("peek", "q").result().status()).isEqualTo(3);
        assertThat(lanner("receive", "q", "--all").ok()).isEmpty();
        assertThat(lanner("peek", "q", "--all").ok()).isEmpty();
    }

    @Test
    void peekLeavesWhatReceiveTakes() {
        Stream.of("a", "b", "c").forEach(queue::send);
        String id = queue.send("d").toString();

        assertThat(lanner("peek", "q").ok()).isEqualTo("a\n");
        assertThat(lanner("peek", "q", "--count", "3", "--raw").ok()).isEqualTo("abc");
        assertThat(lanner("peek", "q", "--id", id).ok()).isEqualTo("d\n");
        assertThat(lanner("receive", "q", "--id", id).ok()).isEqualTo("d\n");
        lanner("receive", "q", "--id", id).fails(1, "has no message");
        assertThat(lanner("receive", "q", "--count", "2").ok()).isEqualTo("a\nb\n");
        assertThat(lanner("receive", "q", "--count", "2", "--timeout", "0").ok())
                .isEqualTo("c\n");
    }

    @Test
    void followPrintsEachMessageAsItComesUntilTheQueueIsDeleted() {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        CompletableFuture<Run.Result> following =
                lanner("receive", "q", "--follow").output(printed).start();

        for (String body : List.of("a", "b")) {
            queue.send(body);
            await().until(() -> printed.toString(UTF_8).endsWith(body + "\n"));
        }
        manager.deleteQueue("q");

        assertThat(following.join().status()).isEqualTo(1);
    }

    @Test
    void aClosedPipeLosesNothing() throws IOException {
        Stream.of("a", "b").forEach(queue::send);
        Pipe pipe = Pipe.open();
        pipe.sink().close();
        pipe.source().close();

        lanner("receive", "q", "--all")
                .output(Channels.newOutputStream(pipe.sink()))
                .fails(1, "stays in the queue");

        assertThat(lanner("receive", "q", "--all").ok()).isEqualTo("a\nb\n");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 150_000})
    void jsonHasTextAsTextAndOtherBytesAsBase64(int repeats) {
        String text = "é\"\n\0😀.".repeat(repeats);
        byte[] cutShort = (text + "😀").getBytes(UTF_8);
        byte[] binary = Arrays.copyOf(cutShort, cutShort.length - 1);
        queue.send(Message.builder().body(text).label("first").header("h", "v").build());
        queue.send(binary);

        List<JsonNode> messages =
                lanner("receive", "q", "--all", "--json").result().succeeded().json();

        assertThat(messages).hasSize(2);
        assertThat(messages.get(0).get("body").asString()).isEqualTo(text);
        assertThat(messages.get(0).get("label").asString()).isEqualTo("first");
        assertThat(messages.get(0).at("/headers/h").asString()).isEqualTo("v");
        assertThat(Base64.getDecoder().decode(messages.get(1).get("bodyBase64").asString()))
                .isEqualTo(binary);
    }

    @Test
    void aProgramGetsTheBodyAndPropertiesButNotThePassword() {
        queue.send(Message.builder()
                .body("body")
                .label("$(label)\0")
                .header("trace-id", "7")
                .build());
        Path record = temporary.resolve("record");

        exec(record.toString(), "0", "--json")
                .variable("LANNER_PASSWORD", "secret")
                .ok();

        assertThat(record)
                .content(UTF_8)
                .contains("input=body", "LANNER_LABEL=$(label)", "LANNER_HEADER_TRACE_ID=7", "last=--json")
                .doesNotContain("LANNER_PASSWORD");
        assertThat(queue.info().count()).isZero();
    }

    @Test
    void aProgramThatFailsOrIsMissingLeavesTheMessage() {
        queue.send("body");

        exec(temporary.resolve("record").toString(), "9").fails(1, "status 9", "stays in the queue");
        lanner("receive", "q", "--exec", temporary.resolve("absent").toString()).fails(1, "absent");

        assertThat(queue.receive().deliveryCount()).isEqualTo(3);
    }

    private Run exec(String... arguments) {
        return lanner(Stream.concat(Stream.of("receive", "q", "--exec"), Run.java(Recorder.class, arguments).stream())
                .toArray(String[]::new));
    }

    /** Writes what it was given to the file in its first argument, and exits with its second. */
    public static final class Recorder {
        public static void main(String[] arguments) throws IOException {
            List<String> lines = new ArrayList<>();
            lines.add("input=" + new String(System.in.readAllBytes(), UTF_8));
            lines.add("last=" + arguments[arguments.length - 1]);
            System.getenv().forEach((name, value) -> {
                if (name.startsWith("LANNER_")) {
                    lines.add(name + "=" + value);
                }
            });
            Files.write(Path.of(arguments[0]), lines);
            System.exit(Integer.parseInt(arguments[1]));
        }
    }
}
