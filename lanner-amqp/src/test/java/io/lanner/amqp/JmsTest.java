package io.lanner.amqp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.core.MessageId;
import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.JMSSecurityException;
import jakarta.jms.MapMessage;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.ResourceAllocationException;
import jakarta.jms.Session;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TextMessage;
import jakarta.jms.TransactionRolledBackException;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.qpid.jms.JmsConnectionFactory;
import org.apache.qpid.jms.JmsQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class JmsTest extends AmqpTest {
    private static final Queue Q = new JmsQueue("q");
    private static final long PATIENCE_MS = 30_000;
    private static final Logger QPID = Logger.getLogger("org.apache.qpid");

    private final List<Connection> connections = new ArrayList<>();

    @BeforeAll
    static void quiet() {
        QPID.setLevel(Level.OFF);
    }

    @AfterEach
    void disconnect() throws JMSException {
        for (Connection connection : connections) {
            connection.close();
        }
    }

    private Connection connect(String options, String password) throws JMSException {
        Connection connection = new JmsConnectionFactory("amqp://127.0.0.1:" + gateway.port() + options)
                .createConnection("owner", password);
        connections.add(connection);
        connection.start();
        return connection;
    }

    private Session session(int mode) throws JMSException {
        return connect("", token).createSession(mode);
    }

    private static List<String> take(MessageConsumer consumer) throws JMSException {
        List<String> bodies = new ArrayList<>();
        for (jakarta.jms.Message message; (message = consumer.receiveNoWait()) != null; ) {
            bodies.add(message.getBody(String.class));
        }
        return bodies;
    }

    private static List<String> numbers(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toList();
    }

    @Test
    void aWrongPasswordIsRefused() {
        assertThatThrownBy(() -> connect("", token + "0")).isInstanceOf(JMSSecurityException.class);
    }

    @Test
    void propertiesMapToLanner() throws JMSException {
        Session session = session(Session.AUTO_ACKNOWLEDGE);
        TextMessage sent = session.createTextMessage("café");
        sent.setJMSType("order");
        sent.setJMSCorrelationID("cart-17");
        sent.setJMSReplyTo(new JmsQueue("replies"));
        sent.setIntProperty("till", 7);
        MessageProducer producer = session.createProducer(Q);
        producer.send(sent, DeliveryMode.PERSISTENT, 6, 3_600_000);
        producer.send(session.createTextMessage("usual"));
        producer.setDeliveryDelay(600_000);
        producer.send(session.createTextMessage("later"));

        Message got = queue.receive();
        assertThat(List.of(got.body(String.class), got.contentType(), got.label(), got.priority(), got.headers()))
                .containsExactly("café", "text/plain", "order", 6, Map.of("till", "7"));
        assertThat(got.correlationId()).contains("cart-17");
        assertThat(got.responseQueue()).contains("./private$/replies");
        assertThat(got.timeToBeReceived().orElseThrow()).isBetween(Duration.ofMinutes(50), Duration.ofHours(1));
        assertThat(queue.receive().priority()).isEqualTo(Message.DEFAULT_PRIORITY);
        assertThat(queue.scheduled().peek().delay()).isBetween(Duration.ofMinutes(5), Duration.ofMinutes(10));
    }

    @Test
    void messagesWithOneDelayKeepTheirOrder() throws JMSException {
        Session session = session(Session.SESSION_TRANSACTED);
        MessageProducer producer = session.createProducer(Q);
        producer.setDeliveryDelay(20);
        for (String number : numbers(2000)) {
            producer.send(session.createTextMessage(number));
        }
        session.commit();

        assertThat(IntStream.range(0, 2000).mapToObj(any -> queue.receive(String.class)))
                .containsExactlyElementsOf(numbers(2000));
    }

    @Test
    void propertiesMapFromLanner() throws JMSException {
        MessageId id = queue.send(Message.builder()
                .body("café")
                .label("order")
                .priority(6)
                .correlationId("cart-17")
                .responseQueue("replies")
                .header("till", "7")
                .timeToBeReceived(Duration.ofHours(1))
                .build());
        queue.send(new byte[] {-1, 2});
        MessageConsumer consumer = session(Session.AUTO_ACKNOWLEDGE).createConsumer(Q);

        TextMessage got = (TextMessage) consumer.receive(PATIENCE_MS);
        assertThat(List.of(
                        got.getText(),
                        got.getJMSType(),
                        got.getJMSPriority(),
                        got.getJMSCorrelationID(),
                        got.getIntProperty("till"),
                        got.getJMSReplyTo().toString()))
                .containsExactly("café", "order", 6, "cart-17", 7, "./private$/replies");
        assertThat(got.getJMSMessageID()).endsWith(id.toString());
        assertThat(got.getJMSExpiration()).isGreaterThan(got.getJMSTimestamp() + 3_000_000);
        assertThat(consumer.receive(PATIENCE_MS).getBody(byte[].class)).containsExactly(-1, 2);
        eventually(() -> queue.info().count() == 0);
    }

    @Test
    void typedBodiesAndPropertiesSurviveAMoveAndTheBodyAChange() throws JMSException {
        Session session = session(Session.AUTO_ACKNOWLEDGE);
        MapMessage sent = session.createMapMessage();
        sent.setDouble("total", 1.5);
        sent.setLongProperty("till", 7);
        MessageQueue other = manager.createQueue("other");
        session.createProducer(new JmsQueue("other")).send(sent);
        Message copy = other.peek();
        other.moveAll(queue);
        queue.send(copy.toBuilder().label("changed").build());
        MessageConsumer consumer = session.createConsumer(Q);

        MapMessage moved = (MapMessage) consumer.receive(PATIENCE_MS);
        assertThat(List.of(moved.getObject("total"), moved.getObjectProperty("till"), moved.getJMSMessageID()))
                .containsExactly(1.5, 7L, sent.getJMSMessageID());
        jakarta.jms.Message changed = consumer.receive(PATIENCE_MS);
        assertThat(List.of(
                        changed.getJMSType(), changed.getObjectProperty("till"), changed.getBody(Serializable.class)))
                .containsExactly("changed", "7", Map.of("total", 1.5));
    }

    @Test
    void largeBodiesGoBothWays() throws JMSException {
        Session session = session(Session.AUTO_ACKNOWLEDGE);
        byte[] body = randomBytes(5_000_001);
        BytesMessage sent = session.createBytesMessage();
        sent.writeBytes(body);
        session.createProducer(Q).send(sent);
        assertThat(Arrays.mismatch(queue.peek().bodyBytes(), body)).isEqualTo(-1);
        queue.send(body);

        MessageConsumer consumer = session.createConsumer(Q);

        assertThat(Arrays.mismatch(consumer.receive(PATIENCE_MS).getBody(byte[].class), body))
                .isEqualTo(-1);
        assertThat(Arrays.mismatch(consumer.receive(PATIENCE_MS).getBody(byte[].class), body))
                .isEqualTo(-1);
    }

    @Test
    void manyMoreThanOneCreditArriveInOrderWithAndWithoutPrefetchOrSettlement() throws JMSException {
        for (String options : List.of(
                "?jms.forceAsyncSend=true",
                "?jms.presettlePolicy.presettleAll=true",
                "?jms.forceAsyncSend=true&jms.prefetchPolicy.all=0")) {
            Connection connection = connect(options, token);
            Session session = connection.createSession();
            MessageProducer producer = session.createProducer(Q);
            for (String number : numbers(2500)) {
                producer.send(session.createTextMessage(number));
            }
            eventually(() -> queue.info().count() == 2500);

            assertThat(take(session.createConsumer(Q))).isEqualTo(numbers(2500));
            connection.close();
            assertThat(queue.info().count()).isZero();
        }
    }

    @Test
    void eachOutcomeHasItsEffect() throws JMSException {
        List.of("accepted", "rejected", "released", "failed", "undeliverable").forEach(queue::send);
        Connection connection = connect("?jms.prefetchPolicy.all=0", token);
        MessageConsumer consumer =
                connection.createSession(101).createConsumer(Q); // Qpid's mode for acknowledging one at a time.
        List<jakarta.jms.Message> all = new ArrayList<>();
        while (all.size() < 5) {
            all.add(consumer.receive(PATIENCE_MS));
        }

        for (int i = 0; i < all.size(); i++) {
            all.get(i).setIntProperty("JMS_AMQP_ACK_TYPE", i + 1);
            all.get(i).acknowledge();
        }
        connection.close();

        assertThat(queue)
                .extracting(message -> message.bodyText() + message.deliveryCount())
                .containsExactly("released1", "failed2");
        assertThat(manager.deadLetters().plain())
                .extracting(Message::bodyText)
                .containsExactly("rejected", "undeliverable");
    }

    @Test
    void whatIsNotAcknowledgedComesAgainMarked() throws JMSException {
        queue.send("order");
        Connection first = connect("", token);
        assertThat(first.createSession(Session.CLIENT_ACKNOWLEDGE)
                        .createConsumer(Q)
                        .receive(PATIENCE_MS)
                        .getJMSRedelivered())
                .isFalse();
        first.close();

        assertThat(session(Session.AUTO_ACKNOWLEDGE)
                        .createConsumer(Q)
                        .receive(PATIENCE_MS)
                        .getJMSRedelivered())
                .isTrue();
    }

    @Test
    void aTransactionCommitsOrRollsBackItsReceivesAndSendsTogether() throws JMSException {
        MessageQueue out = manager.createQueue("out", QueueOptions.transactional());
        numbers(3).forEach(queue::send);
        Session session = session(Session.SESSION_TRANSACTED);
        MessageConsumer consumer = session.createConsumer(Q);
        MessageProducer producer = session.createProducer(new JmsQueue("out"));
        producer.send(consumer.receive(PATIENCE_MS));
        session.rollback();
        assertThat(out).isEmpty();

        for (int i = 0; i < 3; i++) {
            producer.send(consumer.receive(PATIENCE_MS));
        }
        assertThat(out).isEmpty();
        session.commit();

        assertThat(out).extracting(Message::bodyText).isEqualTo(numbers(3));
        assertThat(queue.info().count()).isZero();
    }

    @Test
    void aTransactionWithARefusedMessageDoesNotCommitTheRest() throws JMSException {
        Session session = session(Session.SESSION_TRANSACTED);
        MessageProducer anonymous = session.createProducer(null);
        for (String refused : List.of("missing", "no+name")) {
            anonymous.send(Q, session.createTextMessage("fine"));
            anonymous.send(new JmsQueue(refused), session.createTextMessage("refused"));

            assertThatThrownBy(session::commit).isInstanceOf(TransactionRolledBackException.class);
        }
        anonymous.send(Q, session.createTextMessage("next"));
        session.commit();
        assertThat(queue).extracting(Message::bodyText).containsExactly("next");
    }

    @Test
    void aSelectorTakesWhatMatchesInOrderAlsoAfterARollbackAndLeavesTheRestUntouched() throws JMSException {
        Session session = session(Session.SESSION_TRANSACTED);
        MessageProducer producer = session.createProducer(Q);
        for (int number = 0; number < 3000; number++) {
            TextMessage message = session.createTextMessage(Integer.toString(number));
            message.setIntProperty("number", number);
            message.setJMSCorrelationID("c" + number);
            producer.send(message);
        }
        session.commit();
        queue.send(Message.builder().body("native").label("refund").build());
        MessageConsumer consumer = session.createConsumer(Q, "number % 1000 = 999 OR JMSType LIKE 'ref%'");

        assertThat(take(consumer)).containsExactly("999", "1999", "2999", "native");
        session.rollback();
        assertThat(take(consumer)).containsExactly("999", "1999", "2999", "native");
        assertThat(take(session.createConsumer(Q, "JMSCorrelationID = 'c5'"))).containsExactly("5");
        queue.send(Message.builder().body("late").label("refusal").build());
        assertThat(consumer.receive(PATIENCE_MS).getBody(String.class)).isEqualTo("late");
        session.commit();
        assertThat(queue).hasSize(2996).noneMatch(Message::isRedelivered);
    }

    @Test
    void aBrowserShowsAllAndTakesNothing() throws JMSException {
        manager.inTransaction(tx -> numbers(2500).forEach(number -> queue.send(number, number, tx)));
        Session session = session(Session.AUTO_ACKNOWLEDGE);
        List<String> seen = new ArrayList<>();

        for (String selector : List.of("", "JMSType = '7'")) {
            for (var all = session.createBrowser(Q, selector).getEnumeration(); all.hasMoreElements(); ) {
                seen.add(((TextMessage) all.nextElement()).getText());
            }
        }

        assertThat(seen)
                .isEqualTo(Stream.concat(numbers(2500).stream(), Stream.of("7")).toList());
        assertThat(queue).hasSize(2500).noneMatch(Message::isRedelivered);
    }

    @Test
    void aTemporaryQueueTakesRepliesAndGoesWithItsConnectionOrAtTheNextStart() throws JMSException {
        Connection connection = connect("", token);
        Session session = connection.createSession();
        TemporaryQueue replies = session.createTemporaryQueue();
        TextMessage request = session.createTextMessage("ping");
        request.setJMSReplyTo(replies);
        session.createProducer(Q).send(request);
        manager.reply(queue.receive(), "pong");
        assertThat(session.createConsumer(replies).receive(PATIENCE_MS).getBody(String.class))
                .isEqualTo("pong");
        QueueInfo made = manager.queue(replies.getQueueName()).info();

        connection.close();
        assertThat(manager.queues()).hasSize(1);

        manager.createQueue(
                made.path(),
                QueueOptions.defaults().withCategory(made.settings().category()));
        manager.createQueue("temporary-1");
        gateway.close();
        startGateway();
        assertThat(manager.queues())
                .extracting(QueueInfo::path)
                .containsExactly("./private$/q", "./private$/temporary-1");
    }

    @Test
    void mistakesGetTheirProperErrors() throws JMSException {
        Session session = connect("?jms.validateSelector=false", token).createSession();
        manager.createQueue("small", QueueOptions.defaults().withQuota(10));

        assertThatThrownBy(() -> session.createProducer(new JmsQueue("missing")))
                .isInstanceOf(InvalidDestinationException.class)
                .hasMessageContaining("missing");
        assertThatThrownBy(() -> session.createConsumer(new JmsQueue("missing")))
                .isInstanceOf(InvalidDestinationException.class);
        assertThatThrownBy(() -> session.createConsumer(session.createTopic("q")))
                .hasMessageContaining("no topics");
        assertThatThrownBy(() -> session.createConsumer(Q, "a = = 1")).hasMessageContaining("not a valid selector");
        assertThatThrownBy(() -> session.createConsumer(Q, "(".repeat(11) + "a = 1" + ")".repeat(11)))
                .hasMessageContaining("levels of brackets");
        assertThatThrownBy(() -> session.createConsumer(Q, "(a) LIKE '%a'"))
                .hasMessageContaining("not a valid selector");
        assertThatThrownBy(
                        () -> session.createProducer(new JmsQueue("small")).send(session.createTextMessage("too much")))
                .isInstanceOf(ResourceAllocationException.class);
        TextMessage fat = session.createTextMessage("fat");
        fat.setStringProperty("notes", "x".repeat(70_000));
        assertThatThrownBy(() -> session.createProducer(Q).send(fat)).hasMessageContaining("message-size-exceeded");

        session.createProducer(Q).send(session.createTextMessage("still works"));
        assertThat(queue).hasSize(1);
    }

    @Test
    void likeMatchesAsSpecifiedHoweverManyWildcardsItHas() throws JMSException {
        Map<String, String> values =
                Map.of("long", "a".repeat(20_000), "percent", "50% o'ff", "lines", "a\n😀b", "plain", "50 x");
        values.forEach((name, value) ->
                queue.send(Message.builder().body(name).header("x", value).build()));
        queue.send("absent");
        Session session = session(Session.AUTO_ACKNOWLEDGE);

        Map.of(
                        "x LIKE '%a%a%a%a%a%a%b'", List.of(),
                        "x like 'a%a%a'", List.of("long"),
                        "x LIKE '50!%%''f_' ESCAPE '!'", List.of("percent"),
                        "x LIKE 'a__b'", List.of("lines"),
                        "x NOT LIKE '50%'", List.of("long", "lines"),
                        "NOT (x LIKE 'a%') AND x <> 'x LIKE y'", List.of("percent", "plain"),
                        "x LIKE '50.x' OR x IS NULL", List.of("absent"))
                .forEach((selector, expected) ->
                        assertThat(browse(session, selector)).as(selector).isEqualTo(Set.copyOf(expected)));
    }

    private static Set<String> browse(Session session, String selector) {
        Set<String> bodies = new HashSet<>();
        try (QueueBrowser browser = session.createBrowser(Q, selector)) {
            for (Enumeration<?> all = browser.getEnumeration(); all.hasMoreElements(); ) {
                bodies.add(((jakarta.jms.Message) all.nextElement()).getBody(String.class));
            }
        } catch (JMSException e) {
            throw new AssertionError(e);
        }
        return bodies;
    }
}
