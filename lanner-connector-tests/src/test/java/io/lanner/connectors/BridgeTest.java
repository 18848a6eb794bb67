package io.lanner.connectors;

import static io.lanner.connectors.Site.PATIENCE;
import static io.lanner.connectors.Site.next;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.gateway.connector.Kind;
import jakarta.jms.JMSContext;
import jakarta.jms.MapMessage;
import jakarta.jms.StreamMessage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The bridge and a real Artemis, each in a process of its own. {@code torture/bridge} runs it with more messages and kills. */
class BridgeTest {
    private static final int COUNT = Integer.getInteger("messages", 6000);
    private static final int KILLS = Integer.getInteger("kills", 2);
    private static final int PORT = Jvm.freePort();

    @TempDir
    static Path directory;

    private static Site site;
    private static Jvm artemis;

    @BeforeAll
    static void start() throws IOException {
        Path jars = Files.createDirectory(directory.resolve("jars"));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (entry.endsWith(".jar") && !entry.matches(".*(lanner|junit)[^/\\\\]*")) {
                Files.copy(Path.of(entry), jars.resolve(Path.of(entry).getFileName()));
            }
        }
        artemis = new Jvm(Artemis.class, directory.resolve("artemis").toString(), Integer.toString(PORT));
        site = new Site(directory.resolve("lanner"));
    }

    @AfterEach
    void removeConnectors() {
        site.removeConnectors();
    }

    @AfterAll
    static void stop() {
        site.close();
        artemis.close();
    }

    private static MessageQueue bridge(String destination, String direction, String... more) {
        List<String> settings = new ArrayList<>(List.of(
                "direction " + direction,
                "jars " + directory.resolve("jars"),
                "factory " + ActiveMQConnectionFactory.class.getName(),
                "property brokerURL=tcp://127.0.0.1:" + PORT,
                "destination " + destination));
        settings.addAll(List.of(more));
        return site.add(destination + "-" + direction, Kind.JMS, "", settings);
    }

    private static JMSContext provider() {
        return new ActiveMQConnectionFactory("tcp://127.0.0.1:" + PORT).createContext();
    }

    @Test
    @Timeout(1800)
    void messagesCrossAndComeBackOnceAndInOrderWhileEachSideIsKilled() throws IOException {
        MessageQueue out = bridge("orders", "out", "xa required", "batch 100");
        MessageQueue back = bridge("orders", "in", "xa required", "batch 100");
        Random random = new Random(7);
        int share = COUNT / KILLS;
        for (int round = 0; round < KILLS; round++) {
            send(out, round * share, (round + 1) * share);
            long due = (long) round * share + 1 + random.nextInt(share / 3);
            await().pollInterval(Duration.ofMillis(2))
                    .atMost(PATIENCE)
                    .until(() -> back.info().count() >= due);
            (round % 2 == 0 ? site.server : artemis).killAndStart();
        }
        out.send("the last", "-1");

        assertThat(labelsUpToTheLast(back))
                .isEqualTo(IntStream.range(0, share * KILLS).boxed().toList());
        assertThat(out.info().count()).isZero();
    }

    @Test
    void withoutXaWhatTheProviderDeliversAgainComesInOnce() throws IOException {
        MessageQueue out = bridge("plain", "out", "xa off");
        send(out, 0, COUNT / 2);
        out.send("the last", "-1");
        await().atMost(PATIENCE).until(() -> out.info().count() == 0);

        MessageQueue back = bridge("plain", "in", "xa off", "batch 20");
        for (int round = 0; round < KILLS / 2; round++) {
            long due = (long) round * COUNT / KILLS + 1;
            await().pollInterval(Duration.ofMillis(2))
                    .atMost(PATIENCE)
                    .until(() -> back.info().count() >= due);
            (round % 2 == 0 ? site.server : artemis).killAndStart();
        }

        assertThat(labelsUpToTheLast(back))
                .isEqualTo(IntStream.range(0, COUNT / 2).boxed().toList());
    }

    private static void send(MessageQueue queue, int from, int until) {
        queue.info(); // Reconnects, which a large transaction does not do by itself.
        site.manager.inTransaction(transaction -> IntStream.range(from, until)
                .forEach(number -> queue.send("an order", Integer.toString(number), transaction)));
    }

    private static List<Integer> labelsUpToTheLast(MessageQueue queue) {
        List<Integer> labels = new ArrayList<>();
        while (!labels.remove(Integer.valueOf(-1))) {
            List<Message> batch = queue.receiveBatch(1000, PATIENCE);
            assertThat(batch)
                    .as("after %d, with %s", labels.size(), site.connectors.list())
                    .isNotEmpty();
            batch.forEach(message -> labels.add(Integer.valueOf(message.label())));
        }
        return labels;
    }

    @Test
    void aMessageComesBackAsItWent() {
        Message sent = Message.builder()
                .body(new byte[] {0, -1, 2})
                .label("Crème\nbrûlée")
                .priority(6)
                .appSpecific(-7)
                .correlationId("order-7")
                .extension(new byte[] {9})
                .header("trace-id", "é")
                .header("like", "a selector's word")
                .build();
        bridge("round", "out").send(sent);

        Message back = next(bridge("round", "in"));

        assertThat(back)
                .extracting(
                        Message::bodyBytes,
                        Message::label,
                        Message::priority,
                        Message::appSpecific,
                        Message::correlationId,
                        Message::extension)
                .containsExactly(sent.bodyBytes(), sent.label(), 6, -7, sent.correlationId(), sent.extension());
        assertThat(back.headers()).containsAllEntriesOf(sent.headers()).containsEntry("connector", "round-in");
    }

    @Test
    void theProvidersBodiesAndPropertiesKeepTheirTypes() throws Exception {
        MessageQueue in = bridge("typed", "in");
        MessageQueue out = bridge("typed-again", "out");
        try (JMSContext context = provider()) {
            MapMessage map = context.createMapMessage();
            map.setLong("pence", Long.MAX_VALUE);
            map.setBytes("seal", new byte[] {1, 2});
            map.setShortProperty("till", (short) 4);
            map.setJMSType("sale");
            StreamMessage stream = context.createStreamMessage();
            stream.writeDouble(0.1);
            stream.writeString("één");
            for (jakarta.jms.Message message : List.of(map, stream, context.createTextMessage("Grüße"))) {
                context.createProducer().send(context.createQueue("typed"), message);
                out.send(next(in));
            }

            var consumer = context.createConsumer(context.createQueue("typed-again"));
            map = (MapMessage) consumer.receive(PATIENCE.toMillis());
            stream = (StreamMessage) consumer.receive(PATIENCE.toMillis());

            assertThat(new Object[] {
                        map.getObject("pence"), map.getObject("seal"), map.getObjectProperty("till"), map.getJMSType()
                    })
                    .containsExactly(Long.MAX_VALUE, new byte[] {1, 2}, (short) 4, "sale");
            assertThat(List.of(stream.readObject(), stream.readObject())).containsExactly(0.1, "één");
            assertThat(consumer.receiveBody(String.class, PATIENCE.toMillis())).isEqualTo("Grüße");
        }
    }

    @Test
    void whatCannotBeConvertedIsParkedWithTheReasonAndTheRestGoesOn() throws Exception {
        MessageQueue out = bridge("mixed", "out");
        try (JMSContext context = provider()) {
            context.createProducer().send(context.createQueue("mixed"), context.createObjectMessage(7));
            out.send(Message.builder()
                    .body("[]")
                    .contentType("application/vnd.lanner.jms-map+json")
                    .build());
            out.send("fine", "after them");

            assertThat(next(bridge("mixed", "in")).label()).isEqualTo("after them");
            jakarta.jms.Message parked =
                    context.createConsumer(context.createQueue("mixed.PARKED")).receive(PATIENCE.toMillis());
            assertThat(parked.getStringProperty("lanner_reason")).contains("ObjectMessage");
            assertThat(parked.getBody(Integer.class)).isEqualTo(7);
            assertThat(next(out.subqueue("poison")).reason().orElseThrow()).contains("no JSON object");
        }
    }

    @Test
    void aWrongPropertyIsNamedAndNothingIsTaken() {
        MessageQueue out = bridge("unset", "out", "property colour=red");
        out.send("waits");

        site.awaitProblem("unset-out", "has no property colour");
        assertThat(out.info().count()).isOne();
    }
}
