package io.lanner.formats.recipes;

import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Formatter;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.core.AcknowledgeType;
import io.lanner.core.Acknowledgment;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.QueueOptions;
import io.lanner.formats.ActiveXMessageFormatter;
import io.lanner.formats.BinaryMessageFormatter;
import io.lanner.formats.XmlMessageFormatter;
import io.lanner.formats.dotnet.DotNetType;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Bodies, formatters and the properties that a sender sets. */
class SendingRecipesTest extends Recipes {
    @DotNetType(name = "Depot.Part", assembly = "Depot")
    record Part(String sku, int quantity) {}

    private static final Part BOLTS = new Part("B-10", 200);
    private static final Part NUTS = new Part("N-10", 150);

    private MessageQueue orders;

    @BeforeEach
    void createQueue() {
        orders = manager.ensureQueue(ORDERS).withFormatter(XML);
    }

    @Test
    void aStringWaitsInItsQueueAsXmlAndAnyProgramReceivesIt() {
        orders.send("ten crates");

        assertThat(orders.peek().bodyText()).isEqualTo("<?xml version=\"1.0\"?>\r\n<string>ten crates</string>");
        assertThat(connect().queue(ORDERS).receive(String.class)).isEqualTo("ten crates");
        assertThat(orders).isEmpty();
    }

    @Test
    void aLabelTravelsBesideTheBody() {
        orders.send(Message.builder()
                .formatter(XML)
                .body("ten crates")
                .label("restock")
                .build());

        Message message = orders.receive();

        assertThat(message.label()).isEqualTo("restock");
        assertThat(text(message)).isEqualTo("ten crates");
    }

    @Test
    void objectsSentBareOrInAMessageAreListedWithoutBeingRemoved() {
        orders.send(BOLTS);
        orders.send(Message.builder()
                .formatter(XML)
                .body(NUTS)
                .useDeadLetterQueue(true)
                .build());

        List<Message> all = orders.browse().toList();

        assertThat(all).extracting(message -> message.body(Part.class)).containsExactly(BOLTS, NUTS);
        assertThat(all.get(1).bodyText()).contains("<Sku>N-10</Sku>", "<Quantity>150</Quantity>");
        assertThat(orders.info().count()).isEqualTo(2);
    }

    @Test
    void aPurgeLeavesNothingToReceiveAndADeadLetterOnlyOfWhatAskedForOne() {
        orders.send(BOLTS);
        orders.send(Message.builder().body(NUTS).useDeadLetterQueue(true).build());

        orders.purge();

        assertThat(orders.receive(Duration.ofMillis(20))).isEmpty();
        MessageQueue dead = manager.queue(".\\Deadletter$");
        Message letter = dead.receive(PATIENCE).orElseThrow();
        assertThat(letter.body(Part.class)).isEqualTo(NUTS);
        assertThat(letter.acknowledgment()).contains(Acknowledgment.QUEUE_PURGED);
        assertThat(dead).isEmpty();
    }

    @Test
    void aBuiltMessageTakesNeitherTheQueuesFormatterNorItsDefaults() {
        MessageQueue labelled = orders.withDefaults(message -> message.label("restock"));

        labelled.send(BOLTS);
        labelled.send(Message.builder().body(NUTS).build());

        assertThat(orders).extracting(Message::label).containsExactly("restock", "");
        assertThat(orders)
                .extracting(Message::contentType)
                .containsExactly(XML.contentType(), Formatter.json().contentType());
    }

    @Test
    void targetTypesDecideWhatABodyMayBeAndAnotherStaysInTheQueue() {
        orders.send("ten crates");
        orders.send(BOLTS);
        MessageQueue onlyText = orders.withFormatter(new XmlMessageFormatter(String.class));
        MessageQueue either = orders.withFormatter(new XmlMessageFormatter(String.class, Part.class));

        assertThat(onlyText.receive(Object.class)).isEqualTo("ten crates");
        assertFails(ErrorCode.FORMATTER_FAILED, () -> onlyText.receive(Object.class));
        assertThat(either.receive(Object.class, ZERO)).contains(BOLTS);
    }

    @Test
    void aReceiverReadsEachFormattersBodyWithoutNamingIt() {
        orders.send(BOLTS);
        orders.withFormatter(new BinaryMessageFormatter()).send(NUTS);
        orders.withFormatter(new ActiveXMessageFormatter()).send("ten crates");
        MessageQueue reader = connect().queue(ORDERS);

        assertThat(reader).extracting(Message::bodyType).containsExactly(0, 768, 31);
        assertThat(reader.receive(Part.class)).isEqualTo(BOLTS);
        assertThat(reader.receive(Part.class)).isEqualTo(NUTS);
        assertThat(reader.receive(String.class)).isEqualTo("ten crates");
    }

    @Test
    void aMessageOutlastsARestartUnlessItOrItsQueuesDefaultsMadeItExpress() {
        MessageQueue fleeting = orders.withDefaults(message -> message.express(true));
        orders.send("kept by default");
        fleeting.send("express by the defaults");
        fleeting.send(Message.builder().body("kept by its own setting").build());
        orders.send(Message.builder().body("express").express(true).build());
        assertThat(orders).hasSize(4);

        restart();

        assertThat(texts(manager.queue(ORDERS))).containsExactly("kept by default", "kept by its own setting");
    }

    @Test
    void aMessageThatNobodyReceivesInTimeIsReportedAndBecomesADeadLetter() {
        MessageQueue reports = manager.createQueue(".\\Private$\\reports");

        MessageId id = orders.send(Message.builder()
                .formatter(XML)
                .body(BOLTS)
                .timeToBeReceived(Duration.ofMillis(1))
                .administrationQueue(reports)
                .acknowledge(AcknowledgeType.FULL_RECEIVE)
                .useDeadLetterQueue(true)
                .build());

        Message report = reports.receiveByCorrelationId(id.toString(), PATIENCE).orElseThrow();
        assertThat(report.acknowledgment()).contains(Acknowledgment.RECEIVE_TIMEOUT);
        assertThat(report.body(Part.class)).isEqualTo(BOLTS);
        assertThat(manager.queue("depot\\Deadletter$")).extracting(Message::id).containsExactly(id);
        assertThat(orders).isEmpty();
    }

    @Test
    void aLabelAndAReplyKeepTheFormatThatTheQueueOrTheRequestHas() {
        MessageQueue responses = manager.createQueue("responses");
        manager.createQueue(
                "./questions", QueueOptions.defaults().withLabel("Questions").withJournal(true));
        MessageQueue questions = manager.queue("Label:Questions");
        questions
                .withFormatter(new XmlMessageFormatter())
                .withDefaults(message -> message.responseQueue(responses))
                .send("stock?", "first");

        manager.reply(questions.receive(), 12);

        assertThat(responses.receive().bodyText()).endsWith("<int>12</int>");
        assertThat(questions.journal().receive().label()).isEqualTo("first");
    }

    @Test
    void aRequestThatOnlyLooksLikeXmlGetsItsReplyAsItIs() {
        MessageQueue responses = manager.createQueue("responses");
        MessageQueue questions =
                manager.createQueue("questions").withDefaults(message -> message.responseQueue(responses));
        byte[] sixty = {0, 0, 0, '<', 0, 0, 0, 0};
        byte[] document = "<?xml version=\"1.0\"?><stock/>".getBytes(StandardCharsets.UTF_8);
        questions.send(sixty);
        questions.send(sixty);
        questions.send(document);

        manager.reply(questions.receive(), sixty);
        manager.reply(questions.receive(), "done");
        manager.reply(questions.receive(), document);

        assertThat(responses.receive().bodyBytes()).isEqualTo(sixty);
        assertThat(responses.receive().bodyText()).isEqualTo("done");
        assertThat(responses.receive().bodyBytes()).isEqualTo(document);
    }
}
