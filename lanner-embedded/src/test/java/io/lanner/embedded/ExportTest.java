package io.lanner.embedded;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.Import;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.core.AcknowledgeType;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.QueueOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportTest {
    @TempDir
    Path temporary;

    private QueueManager manager;
    private MessageQueue queue;

    @BeforeEach
    void open() {
        manager = Embedded.open(
                temporary.resolve("shop"), EmbeddedOptions.defaults().withName("shop"));
        queue = manager.createQueue("q", QueueOptions.defaults().withJournal(true));
    }

    @AfterEach
    void close() {
        manager.close();
    }

    private static String export(MessageQueue queue) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        queue.export(out, bytes -> {});
        return out.toString(UTF_8);
    }

    private static Import.Result read(Import importer, String file) throws IOException {
        return importer.from(new ByteArrayInputStream(file.getBytes(UTF_8)), bytes -> {});
    }

    /** By reflection, so that a property that is added to messages is compared too. */
    private static List<Map<String, Object>> everyPropertyIn(MessageQueue... queues)
            throws ReflectiveOperationException {
        Set<String> others =
                Set.of("lookupId", "timeToBeReceived", "toBuilder", "bodyStream", "bodyText", "releaseBody", "builder");
        List<Map<String, Object>> all = new ArrayList<>();
        for (Message message : Stream.of(queues).flatMap(MessageQueue::browse).toList()) {
            Map<String, Object> properties = new TreeMap<>();
            for (Method method : Message.class.getDeclaredMethods()) {
                if (Modifier.isPublic(method.getModifiers())
                        && method.getParameterCount() == 0
                        && !others.contains(method.getName())) {
                    Object value = method.invoke(message);
                    properties.put(method.getName(), value instanceof byte[] bytes ? Arrays.hashCode(bytes) : value);
                }
            }
            all.add(properties);
        }
        return all;
    }

    private void fillWithEveryKind() {
        MessageQueue acknowledgments = manager.createQueue("acknowledgments");
        queue.send(Message.builder().body("rejected").build());
        manager.inTransaction(tx -> queue.reject(queue.receive(tx), "no such article", tx));
        queue.send("received");
        manager.inTransaction(queue::receive);
        queue.send("set aside");
        queue.move(queue.peek().lookupId(), queue.subqueue("poison"));
        queue.send("delivered before");
        try (Transaction tx = manager.begin()) {
            queue.receive(tx);
        }
        queue.send(Message.builder()
                .body("line\r\n\"quoted\" \u0001 é \uD83D\uDE00")
                .label("=SUM(A1)\n<b>")
                .priority(6)
                .correlationId("c")
                .appSpecific(-4)
                .bodyType(8)
                .extension(new byte[] {0, -1})
                .header("k", "v")
                .header("", "")
                .responseQueue("q")
                .administrationQueue(acknowledgments)
                .acknowledge(AcknowledgeType.ALL)
                .useJournalQueue(true)
                .useDeadLetterQueue(true)
                .useAuthentication(true)
                .useEncryption(true)
                .useTracing(true)
                .timeToReachQueue(Duration.ofHours(1))
                .timeToBeReceived(Duration.ofHours(2))
                .build());
        queue.send(Message.builder()
                .body(new byte[] {-1, 0, 1})
                .express(true)
                .useDeadLetterQueue(false)
                .priority(0)
                .build());
        queue.send(Message.builder().delay(Duration.ofHours(1)).build());
        byte[] large = Checks.randomBytes(3 * Limits.INLINE_BODY_BYTES + 7);
        manager.inTransaction(tx -> Stream.of("first", large, "last").forEach(body -> queue.send(body, tx)));
        try (QueueManager depot = Embedded.open(
                temporary.resolve("depot"), EmbeddedOptions.defaults().withName("depot"))) {
            depot.machines().join(manager.machines().invite());
            depot.queue("shop/private$/q")
                    .send(Message.builder()
                            .body("from afar")
                            .responseQueue("replies")
                            .build());
            Checks.eventually(() -> queue.info().count() == 9);
        }
    }

    @Test
    void exportThenImportChangesNothing() throws Exception {
        fillWithEveryKind();
        List<MessageQueue> exported = List.of(
                queue,
                queue.journal(),
                manager.queue("./journal$"),
                manager.deadLetters().plain(),
                manager.queue("acknowledgments"));
        MessageQueue[] all = Stream.concat(exported.stream(), Stream.of(queue.subqueue("poison"), queue.scheduled()))
                .toArray(MessageQueue[]::new);
        List<Map<String, Object>> before = everyPropertyIn(all);
        List<String> files = new ArrayList<>();
        for (MessageQueue each : exported) {
            files.add(export(each));
        }
        assertThat(files).noneMatch(String::isEmpty);
        assertThat(everyPropertyIn(all)).as("exporting changes nothing either").isEqualTo(before);

        manager.close();
        manager = Embedded.open(
                temporary.resolve("replacement"), EmbeddedOptions.defaults().withName("shop"));
        Stream.of("q", "acknowledgments").forEach(manager::createQueue);
        for (int i = 0; i < files.size(); i++) {
            MessageQueue twin = manager.queue(exported.get(i).path());
            read(twin.importer(), files.get(i));
            assertThat(export(twin)).isEqualTo(files.get(i));
        }

        assertThat(everyPropertyIn(
                        Stream.of(all).map(each -> manager.queue(each.path())).toArray(MessageQueue[]::new)))
                .isEqualTo(before);
    }

    @Test
    void onAnotherMachineTheSendersAreThoseOfTheFirst() throws IOException {
        queue.send(Message.builder().responseQueue("q").build());
        try (QueueManager other = Embedded.open(
                temporary.resolve("other"), EmbeddedOptions.defaults().withName("other"))) {
            read(other.createQueue("elsewhere").importer(), export(queue));

            Message message = other.queue("elsewhere").peek();
            assertThat(message.sender()).isEqualTo("shop/owner");
            assertThat(message.responseQueue()).contains("shop/private$/q");
            assertThat(message.destinationQueue()).isEqualTo("./private$/elsewhere");
        }
    }

    @Test
    void timersGoOnAfterAnImport() throws IOException {
        String past = "\"arrivedTime\":\"2020-01-01T00:00:00Z\"";
        read(
                queue.importer(),
                "{\"id\":\"" + new UUID(1, 1) + "/1\",\"body\":\"due\",\"subqueue\":\"scheduled$\"," + past + "}\n"
                        + "{\"id\":\"" + new UUID(1, 1)
                        + "/2\",\"body\":\"stale\",\"expiresTime\":\"2020-01-02T00:00:00Z\"," + past + "}");

        assertThat(queue.receive().bodyText()).isEqualTo("due");
        assertThat(manager.deadLetters().plain().receive().bodyText()).isEqualTo("stale");
    }

    @Test
    void anImportThatStoppedAddsOnlyWhatIsMissingEvenIfSomeHaveBeenReceived() throws IOException {
        manager.inTransaction(tx -> IntStream.range(0, 6000).forEach(n -> queue.send(n + "x".repeat(500), tx)));
        String file = export(queue);
        MessageQueue target =
                manager.createQueue("target", QueueOptions.defaults().withQuota(1 << 20));

        assertThatThrownBy(() -> read(target.importer(), file)).hasMessageContaining("quota");
        long taken = target.info().count();
        assertThat(taken).isBetween(1L, 5999L);
        MessageId first = target.receive().id();
        target.update(QueueOptions.defaults().withQuota(QueueOptions.NO_QUOTA));

        assertThat(read(target.importer(), file.replace("\n", "\r\n")))
                .isEqualTo(new Import.Result(6000 - taken, taken));
        assertThat(Stream.concat(Stream.of(first), target.browse().map(Message::id))
                        .toList())
                .isEqualTo(queue.browse().map(Message::id).toList());
        assertThat(read(target.importer(), file)).isEqualTo(new Import.Result(0, 6000));
        assertThatThrownBy(() -> read(target.importer(), file.replace("\"17x", "\"71x")))
                .hasMessageContaining("--again");
        assertThat(read(target.importer().again(), file)).isEqualTo(new Import.Result(6000, 0));
    }

    @Test
    void sentAfreshTheyGetNewIdsAndKeepWhatTheirSenderWrote() throws IOException {
        MessageId id =
                queue.send(Message.builder().body("a").label("l").priority(5).build());
        queue.send(Message.builder().delay(Duration.ofHours(1)).build());
        MessageQueue target = manager.createQueue("target");

        read(target.importer().asNew(), export(queue));

        Message message = target.receive();
        assertThat(message.id()).isNotEqualTo(id);
        assertThat(List.of(message.bodyText(), message.label(), message.priority()))
                .isEqualTo(List.of("a", "l", 5));
        assertThat(target.info().scheduled()).isEqualTo(1);
    }

    @Test
    void aFileAsWindowsSavesItIsReadAlike() throws IOException {
        String typed =
                "\uFEFF\r\n{\"Body\":\"é\",\"LABEL\":\"one\",\"reason\":null}\r\n\r\n  { \"bodyBase64\": \"/w==\" }  \r\n\r\n";
        for (Charset charset : List.of(UTF_8, UTF_16LE)) {
            queue.importer().again().from(new ByteArrayInputStream(typed.getBytes(charset)), bytes -> {});

            assertThat(queue.receive())
                    .extracting(Message::bodyText, Message::label)
                    .containsExactly("é", "one");
            assertThat(queue.receive().bodyBytes()).containsExactly(-1);
        }
    }

    @Test
    void aBrokenLineIsNamedByNumberAndMendingItLetsTheRestIn() throws IOException {
        Map<String, String> causes = Map.ofEntries(
                Map.entry("{\"body\":\"cut", "not whole JSON"),
                Map.entry("{\"body\":\"a\"", "not whole JSON"),
                Map.entry("body", "not whole JSON"),
                Map.entry("[{}]", "one JSON object"),
                Map.entry("{}", "is empty"),
                Map.entry("{\"lable\":\"a\"}", "'lable': the export format has no such field"),
                Map.entry("{\"body\":{\"a\":1}}", "'body': it has to be a string"),
                Map.entry("{\"body\":\"a\",\"Body\":\"b\"}", "given twice"),
                Map.entry("{\"body\":\"a\",\"bodyBase64\":\"\"}", "not both"),
                Map.entry("{\"bodyBase64\":\"@\"}", "base64"),
                Map.entry("{\"body\":\"\\ud800\"}", "surrogate"),
                Map.entry("{\"priority\":8}", "from 0 to 7"),
                Map.entry("{\"priority\":99999999999999999999}", "from 0 to 7"),
                Map.entry("{\"id\":\"7\"}", "a message id is"),
                Map.entry("{\"sentTime\":\"yesterday\"}", "a time such as"),
                Map.entry("{\"subqueue\":\"a;b\"}", "'subqueue'"),
                Map.entry("{\"sourceMachine\":\"a/b\"}", "a machine's name"),
                Map.entry("{\"sourceMachine\":\"" + "語".repeat(255) + "\"}", "a machine's name"),
                Map.entry("{\"label\":\"" + "x".repeat(250) + "\"}", "limit is 249"),
                Map.entry("{\"acknowledge\":[\"positive-arrival\"]}", "administrationQueue"));
        String good = "{\"body\":\"1\"}\r\n\r\n{\"body\":\"2\"}\r\n%s\r\n{\"body\":\"4\"}\r\n";

        causes.forEach((line, cause) -> assertThatThrownBy(() -> read(queue.importer(), good.formatted(line)))
                .as(line)
                .hasMessageStartingWith("line 4: ")
                .hasMessageContaining(cause));
        assertThat(queue.info().count()).isEqualTo(2);
        read(queue.importer(), good.formatted("{\"body\":\"3\"}"));

        assertThat(queue.browse().map(Message::bodyText)).containsExactly("1", "2", "3", "4");
    }

    @Test
    void aLineThatTheQueueRefusesIsNamedByNumberToo() throws IOException {
        MessageQueue strict = manager.createQueue("t", QueueOptions.transactional());
        String file = "{\"body\":\"1\"}\n\n{\"body\":\"2\"}\n{\"body\":\"3\",\"express\":%s}\n{\"body\":\"4\"}";

        assertThatThrownBy(() -> read(strict.importer().again(), file.formatted(true)))
                .hasMessageStartingWith("line 4: ")
                .hasMessageContaining("2 messages were imported")
                .hasMessageContaining("without --again");

        read(strict.importer(), file.formatted(false));
        assertThat(strict.browse().map(Message::bodyText)).containsExactly("1", "2", "3", "4");
    }

    @Test
    void aMessageWhoseDelayEndsDuringAnExportIsWrittenOnce() throws IOException {
        queue.send(queue.builder("delayed")
                .delay(Duration.ofHours(1))
                .header("n".repeat(55_000), "")
                .build());
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        queue.export(out, bytes -> queue.scheduled().bulk().moveTo(queue));

        assertThat(queue.peek().bodyText()).isEqualTo("delayed");
        assertThat(read(manager.createQueue("twin").importer(), out.toString(UTF_8))
                        .imported())
                .isEqualTo(1);
    }

    @Test
    void anImportCannotFillTheMemoryWithDifferentHistories() {
        String file = IntStream.rangeClosed(1, 2500)
                .mapToObj(n -> "{\"id\":\"%s/%d\",\"failure\":\"receive-timeout\",\"destination\":\"%d%s\"}\n"
                        .formatted(new UUID(1, 1), n, n, "x".repeat(4000)))
                .collect(Collectors.joining());

        assertThatThrownBy(() -> read(manager.deadLetters().plain().importer(), file))
                .hasMessageContaining("different sources, destinations and reasons");
        assertThat(manager.deadLetters().plain().info().count()).isBetween(2000L, 2200L);
    }

    @Test
    void whatCannotTakeMessagesAsTheyWereSaysSo() throws IOException {
        queue.send(Message.builder().express(true).build());
        String file = export(queue);
        manager.outgoing().expect("later/private$/q");

        assertThatThrownBy(() -> read(manager.deadLetters().plain().importer(), file))
                .hasMessageContaining("takes only dead letters");
        assertThatThrownBy(() -> read(
                        manager.createQueue("t", QueueOptions.transactional()).importer(), file))
                .hasMessageContaining("takes no express");
        assertThatThrownBy(() -> read(manager.queue("later/private$/q").importer(), file))
                .hasMessageContaining("--as-new");
        assertThatThrownBy(() -> read(manager.queue("missing").importer(), ""))
                .hasMessageContaining("there is no queue");
    }
}
