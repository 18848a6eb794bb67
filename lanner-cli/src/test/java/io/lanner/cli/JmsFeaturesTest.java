package io.lanner.cli;

import static io.lanner.cli.SpawnedServer.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.core.MessageId;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import jakarta.jms.Queue;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.qpid.jms.JmsQueue;
import org.apache.qpid.proton.amqp.Binary;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code docs/amqp.md} promises to a user of Qpid JMS. */
class JmsFeaturesTest extends SharedServerTest {
    private static final long PATIENCE_MS = SpawnedServer.PATIENCE.toMillis();

    private final List<JMSContext> contexts = new ArrayList<>();
    private MessageQueue queue;
    private Queue destination;

    @BeforeEach
    void createQueue() {
        queue = server.manager().createQueue(UUID.randomUUID().toString());
        destination = new JmsQueue(queue.path());
    }

    @AfterEach
    void disconnect() {
        contexts.forEach(JMSContext::close);
        server.manager().deadLetters().plain().purge();
    }

    @Test
    void theFiveBodyTypesComeBack() throws Exception {
        JMSContext context = connect("", JMSContext.AUTO_ACKNOWLEDGE);
        StreamMessage stream = context.createStreamMessage();
        stream.writeInt(2);
        stream.writeString("cafés");
        context.createProducer()
                .send(destination, "café")
                .send(destination, new byte[] {0, -1})
                .send(destination, Map.of("total", 1.5))
                .send(destination, LocalDate.EPOCH)
                .send(destination, stream);

        JMSConsumer consumer = context.createConsumer(destination);

        assertThat(consumer.receiveBody(String.class, PATIENCE_MS)).isEqualTo("café");
        assertThat(consumer.receiveBody(byte[].class, PATIENCE_MS)).containsExactly(0, -1);
        assertThat((Object) consumer.receiveBody(Map.class, PATIENCE_MS)).isEqualTo(Map.of("total", 1.5));
        assertThat(consumer.receiveBody(Serializable.class, PATIENCE_MS)).isEqualTo(LocalDate.EPOCH);
        StreamMessage got = (StreamMessage) consumer.receive(PATIENCE_MS);
        assertThat(List.of(got.readObject(), got.readObject())).containsExactly(2, "cafés");
    }

    @ParameterizedTest
    @ValueSource(ints = {JMSContext.AUTO_ACKNOWLEDGE, JMSContext.DUPS_OK_ACKNOWLEDGE})
    void anAutomaticModeRemovesWhatWasReceivedAndNoMore(int mode) throws Exception {
        List.of("a", "b").forEach(queue::send);
        JMSContext context = connect("", mode);

        assertThat(context.createConsumer(destination).receiveBody(String.class, PATIENCE_MS))
                .isEqualTo("a");
        context.close();

        assertQueueComesToHold("b");
    }

    @Test
    void aClientsAcknowledgmentCoversAllBeforeItAndRecoverRepeatsTheRest() throws Exception {
        List.of("a", "b", "c").forEach(queue::send);
        JMSContext context = connect("", JMSContext.CLIENT_ACKNOWLEDGE);
        JMSConsumer consumer = context.createConsumer(destination);
        consumer.receive(PATIENCE_MS);
        consumer.receive(PATIENCE_MS).acknowledge();
        consumer.receive(PATIENCE_MS);

        context.recover();

        jakarta.jms.Message again = consumer.receive(PATIENCE_MS);
        assertThat(again.getBody(String.class)).isEqualTo("c");
        assertThat(again.getJMSRedelivered()).isTrue();
        context.close();
        assertQueueComesToHold("c");
    }

    @ParameterizedTest
    @ValueSource(ints = {JMSContext.SESSION_TRANSACTED, JMSContext.CLIENT_ACKNOWLEDGE})
    void pastMaxRedeliveriesAMessageBecomesADeadLetter(int mode) throws Exception {
        MessageId id = queue.send("poison");
        JMSContext context = connect("?jms.redeliveryPolicy.maxRedeliveries=2", mode);
        JMSConsumer consumer = context.createConsumer(destination);
        for (int delivery = 1; delivery <= 3; delivery++) {
            assertThat(consumer.receive(PATIENCE_MS).getIntProperty("JMSXDeliveryCount"))
                    .isEqualTo(delivery);
            if (context.getTransacted()) {
                context.rollback();
            } else {
                context.recover();
            }
        }
        queue.send("next");

        assertThat(consumer.receiveBody(String.class, PATIENCE_MS)).isEqualTo("next");

        assertThat(server.manager().deadLetters().plain().peekById(id, SpawnedServer.PATIENCE))
                .isPresent();
        jakarta.jms.Message dead = connect("", JMSContext.AUTO_ACKNOWLEDGE)
                .createConsumer(new JmsQueue("./deadletter$"))
                .receive(PATIENCE_MS);
        assertThat(annotation(dead, "acknowledgment")).isEqualTo("RECEIVE_REJECTED");
        assertThat(annotation(dead, "reason")).asString().contains("undeliverable");
    }

    @Test
    void aPrefetchedMessageCountsAsDeliveredAndWithoutPrefetchItDoesNot() throws Exception {
        List.of("a", "b", "c").forEach(queue::send);

        JMSContext sparing = connect("?jms.prefetchPolicy.all=0", JMSContext.AUTO_ACKNOWLEDGE);
        sparing.createConsumer(destination).receive(PATIENCE_MS);
        sparing.close();
        assertQueueComesToHold("b", "c");
        assertThat(queue).noneMatch(Message::isRedelivered);

        JMSContext greedy = connect("", JMSContext.AUTO_ACKNOWLEDGE);
        JMSConsumer consumer = greedy.createConsumer(destination);
        consumer.receive(PATIENCE_MS);
        consumer.close();
        greedy.close();
        assertQueueComesToHold("c");
        assertThat(queue.peek().isRedelivered()).isTrue();
    }

    @Test
    void prioritiesAboveSevenAreOrderedAsSevenAndJmsDefaultAsThree() throws Exception {
        JMSContext context = connect("", JMSContext.AUTO_ACKNOWLEDGE);
        for (int priority : List.of(3, 4, 7, 9, 8)) {
            context.createProducer().setPriority(priority).send(destination, "a");
        }
        assertThat(queue).extracting(Message::priority).containsExactly(7, 7, 7, 3, 3);

        JMSConsumer consumer = context.createConsumer(destination);

        for (int priority : List.of(7, 9, 8, 3, 4)) {
            assertThat(consumer.receive(PATIENCE_MS).getJMSPriority()).isEqualTo(priority);
        }
    }

    @Test
    void aGroupIdAndALongTypeAreCarriedThoughTheLabelIsCut() throws Exception {
        JMSContext context = connect("", JMSContext.AUTO_ACKNOWLEDGE);
        JMSProducer producer = context.createProducer();
        producer.setJMSType("x".repeat(300))
                .setProperty("JMSXGroupID", "table 4")
                .send(destination, "a");
        assertThat(queue.peek().label()).isEqualTo("x".repeat(249));

        jakarta.jms.Message got = context.createConsumer(destination).receive(PATIENCE_MS);

        assertThat(got.getJMSType()).hasSize(300);
        assertThat(got.getStringProperty("JMSXGroupID")).isEqualTo("table 4");
    }

    @Test
    void aDelayedMessageComesWhenItIsDue() throws Exception {
        JMSContext context = connect("", JMSContext.AUTO_ACKNOWLEDGE);
        JMSConsumer consumer = context.createConsumer(destination);
        TextMessage sent = context.createTextMessage("later");

        context.createProducer().setDeliveryDelay(200).send(destination, sent);

        assertThat(consumer.receiveBody(String.class, PATIENCE_MS)).isEqualTo("later");
        assertThat(System.currentTimeMillis()).isGreaterThanOrEqualTo(sent.getJMSDeliveryTime());
    }

    @Test
    void annotationsStandForMsmqPropertiesBothWays() throws Exception {
        JMSContext context = connect("", JMSContext.AUTO_ACKNOWLEDGE);
        TextMessage sent = context.createTextMessage("a");
        Map<String, Object> values =
                Map.of("app-specific", 17, "body-type", 768, "extension", new Binary(new byte[] {1, -1}));
        values.forEach((name, value) -> JmsClient.amqp(sent).setTracingAnnotation("x-opt-lanner-" + name, value));
        JmsClient.amqp(sent).setTracingAnnotation("x-opt-delivery-delay", 600_000L);

        context.createProducer().send(destination, sent);

        Message stored = queue.scheduled().peek();
        assertThat(stored.delay()).isEqualTo(Duration.ofMinutes(10));
        assertThat(List.of(stored.appSpecific(), stored.bodyType())).containsExactly(17, 768);
        assertThat(stored.extension()).containsExactly(1, -1);
        queue.send(Message.builder()
                .body("b")
                .appSpecific(17)
                .bodyType(768)
                .extension(stored.extension())
                .build());
        jakarta.jms.Message got = context.createConsumer(destination).receive(PATIENCE_MS);
        values.forEach((name, value) -> assertThat(annotation(got, name)).isEqualTo(value));
    }

    @Test
    void aMessageFromAmqpSaysWhyItIsADeadLetter() throws Exception {
        JMSContext context = connect("", JMSContext.CLIENT_ACKNOWLEDGE);
        TextMessage sent = context.createTextMessage("a");
        sent.setIntProperty("till", 7);
        JmsClient.amqp(sent).setTracingAnnotation("x-opt-lanner-app-specific", 17);
        context.createProducer().send(destination, sent);
        new Run(server.data, "receive", queue.path(), "--reject").ok();

        jakarta.jms.Message dead =
                context.createConsumer(new JmsQueue("./deadletter$")).receive(PATIENCE_MS);
        dead.acknowledge();

        assertThat(annotation(dead, "acknowledgment")).isEqualTo("RECEIVE_REJECTED");
        assertThat(List.of(
                        dead.getBody(String.class), dead.getObjectProperty("till"), annotation(dead, "app-specific")))
                .containsExactly("a", 7, 17);
    }

    @Test
    void anExpiredMessageCanBeReadAsADeadLetter() throws Exception {
        JMSContext context = connect("", JMSContext.AUTO_ACKNOWLEDGE);
        context.createProducer().setTimeToLive(1).send(destination, "stale");

        jakarta.jms.Message dead =
                context.createConsumer(new JmsQueue("./deadletter$")).receive(PATIENCE_MS);

        assertThat(dead.getBody(String.class)).isEqualTo("stale");
        assertThat(dead.getJMSExpiration()).isZero();
        assertThat(annotation(dead, "acknowledgment")).isEqualTo("RECEIVE_TIMEOUT");
    }

    @Test
    void aMessageThatIsNotDurableIsStoredAndAnAbsoluteExpiryAloneLimitsIt() throws Exception {
        connect("", JMSContext.AUTO_ACKNOWLEDGE)
                .createProducer()
                .setDeliveryMode(DeliveryMode.NON_PERSISTENT)
                .setTimeToLive(3_600_000)
                .setProperty("JMS_AMQP_TTL", 0L) // Leaves the header's ttl out.
                .send(destination, "a");

        Message got = queue.receive(SpawnedServer.PATIENCE).orElseThrow();

        assertThat(got.isExpress()).isFalse();
        assertThat(got.timeToBeReceived().orElseThrow()).isBetween(Duration.ofMinutes(50), Duration.ofHours(1));
    }

    @Test
    void aReplyFromJavaCorrelatesByLannersId() throws Exception {
        JMSContext context = connect("", JMSContext.AUTO_ACKNOWLEDGE);
        Queue replies = context.createTemporaryQueue();
        context.createProducer().setJMSReplyTo(replies).send(destination, "ping");
        Message request = queue.receive();

        server.manager().reply(request, "pong");

        assertThat(context.createConsumer(replies).receive(PATIENCE_MS).getJMSCorrelationID())
                .isEqualTo(request.id().toString());
    }

    private JMSContext connect(String options, int mode) throws IOException {
        JMSContext context = server.jms(options).createContext(mode);
        contexts.add(context);
        return context;
    }

    private static Object annotation(jakarta.jms.Message message, String name) {
        return JmsClient.amqp(message).getTracingAnnotation("x-opt-lanner-" + name);
    }

    private void assertQueueComesToHold(String... bodies) {
        eventually(() -> {
            assertThat(queue.info().count()).isEqualTo(bodies.length);
            assertThat(queue).extracting(Message::bodyText).containsExactly(bodies);
        });
    }
}
