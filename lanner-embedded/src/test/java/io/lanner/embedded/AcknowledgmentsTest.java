package io.lanner.embedded;

import static io.lanner.embedded.Checks.PATIENCE;
import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.drain;
import static io.lanner.embedded.Checks.eventually;
import static io.lanner.embedded.Checks.numbers;
import static io.lanner.embedded.Checks.randomBytes;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.DeadLetters;
import io.lanner.Message;
import io.lanner.MessageBuilder;
import io.lanner.MessageQueue;
import io.lanner.Transaction;
import io.lanner.core.AcknowledgeType;
import io.lanner.core.Acknowledgment;
import io.lanner.core.DeadLetter;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.QueueOptions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a sender learns of its message: acknowledgments, dead letters and journals. */
class AcknowledgmentsTest extends Contract {
    private MessageQueue admin;
    private MessageQueue dead;

    @BeforeEach
    void createQueues() {
        admin = manager.createQueue("admin");
        dead = manager.deadLetters().plain();
    }

    private MessageBuilder watched() {
        return Message.builder().body("body").administrationQueue(admin).acknowledge(AcknowledgeType.ALL);
    }

    private List<Acknowledgment> told(int count) {
        return Stream.generate(() ->
                        admin.receive(PATIENCE).orElseThrow().acknowledgment().orElseThrow())
                .limit(count)
                .toList();
    }

    @Test
    void arrivalAndReceiptAreAcknowledgedAndAPeekOrAnAbortIsNot() {
        MessageId id =
                plain.send(watched().label("A-1").appSpecific(7).priority(5).build());
        Message arrival = admin.receive();
        plain.peek();
        try (Transaction aborted = manager.begin()) {
            plain.receive(aborted);
        }
        plain.receive();

        assertThat(arrival.acknowledgment()).contains(Acknowledgment.REACH_QUEUE);
        assertThat(List.of(
                        arrival.correlationId().orElseThrow(),
                        arrival.responseQueue().orElseThrow(),
                        arrival.label(),
                        arrival.appSpecific(),
                        arrival.priority(),
                        arrival.bodyText()))
                .containsExactly(id.toString(), plain.path(), "A-1", 7, 5, "");
        assertThat(told(1)).containsExactly(Acknowledgment.RECEIVE);
        assertThat(manager.status().messages()).isZero();
    }

    @Test
    void anExpiredMessageIsADeadLetterUnlessItsSenderOptedOutAndCanBeResent() {
        plain.send(Message.builder()
                .timeToBeReceived(ZERO)
                .useDeadLetterQueue(false)
                .build());
        MessageId id = plain.send(watched()
                .acknowledge(AcknowledgeType.NEGATIVE_RECEIVE)
                .express(true)
                .timeToBeReceived(Duration.ofMillis(1))
                .build());

        assertThat(admin.receive().bodyText()).isEqualTo("body");
        assertThat(dead.peek().deadLetter())
                .contains(new DeadLetter(
                        Acknowledgment.RECEIVE_TIMEOUT, plain.path(), "its time to be received ran out"));
        assertThat(manager.deadLetters().resend()).isEqualTo(new DeadLetters.Resent(1, Map.of()));
        assertThat(admin.receive().correlationId()).contains(id.toString());

        manager.deleteQueue("plain");
        assertThat(manager.deadLetters().resend().refused()).containsOnlyKeys(plain.path());
        assertThat(dead).extracting(Message::id).containsExactly(id);
    }

    @Test
    void aRejectionTakesEffectWithItsCommitAndOnlyOnAMessageOfThatTransaction() {
        manager.inTransaction(
                tx -> orders.send(watched().body(randomBytes(2 << 20)).build(), tx));
        try (Transaction tx = manager.begin()) {
            assertFails(ErrorCode.TRANSACTION_USAGE, () -> orders.reject(orders.peek(), tx));
            orders.reject(orders.receive(tx), tx);
        }
        manager.inTransaction(tx -> orders.reject(orders.receive(tx), tx));

        assertThat(told(2)).containsExactly(Acknowledgment.REACH_QUEUE, Acknowledgment.RECEIVE_REJECTED);
        assertThat(manager.deadLetters().transactional().receive().bodyBytes()).isEqualTo(randomBytes(2 << 20));
    }

    @Test
    void aPurgeOrADeletionIsReportedAndMakesADeadLetterOnlyWhereAskedFor() {
        plain.send("silent");
        plain.send(watched().acknowledge(AcknowledgeType.FULL_RECEIVE).build());
        orders.send(watched()
                .acknowledge(AcknowledgeType.FULL_RECEIVE)
                .useDeadLetterQueue(true)
                .build());

        assertThat(plain.purge()).isEqualTo(2);
        manager.deleteQueue("orders");

        assertThat(told(2)).containsExactly(Acknowledgment.QUEUE_PURGED, Acknowledgment.QUEUE_DELETED);
        assertThat(dead).extracting(Message::destinationQueue).containsExactly(orders.path());
    }

    @Test
    void anAcknowledgmentWithNowhereToGoIsRefusedUpFrontOrElseBecomesADeadLetter() {
        assertFails(
                ErrorCode.INSUFFICIENT_PROPERTIES,
                () -> Message.builder().acknowledge(AcknowledgeType.ALL).build());
        assertThat(assertFails(
                        ErrorCode.QUEUE_NOT_FOUND,
                        () -> plain.send(watched().administrationQueue("typo").build())))
                .hasMessageContaining("administration queue");

        admin.update(QueueOptions.defaults().withQuota(1));
        plain.send(watched().build());
        assertThat(dead.receive().acknowledgment()).contains(Acknowledgment.QUEUE_EXCEED_MAXIMUM_SIZE);
        manager.deleteQueue("admin");
        plain.receive();
        assertThat(dead.receive().acknowledgment()).contains(Acknowledgment.BAD_DESTINATION_QUEUE);
    }

    @Test
    void aMoveIsNoReceiptAndNeedsNoAdministrationQueue() {
        plain.update(QueueOptions.defaults().withJournal(true));
        plain.send(watched().acknowledge(AcknowledgeType.FULL_RECEIVE).build());

        plain.moveAll(orders);
        assertThat(manager.status().messages()).isEqualTo(1);

        manager.deleteQueue("admin");
        assertThat(orders.moveAll(plain)).isEqualTo(1);
    }

    @Test
    void aResendKeepsWhatIsLeftOfADelayAndAFullDestinationHoldsUpNoOther() {
        orders.send(Message.builder().useDeadLetterQueue(true).build());
        plain.send(Message.builder()
                .delay(Duration.ofDays(30))
                .useDeadLetterQueue(true)
                .build());
        orders.purge();
        plain.scheduled().purge();
        orders.update(QueueOptions.defaults().withQuota(1));
        eventually(() -> manager.status().deadLetters() == 2);

        assertThat(manager.deadLetters().resend().refused()).containsOnlyKeys(orders.path());

        assertThat(plain.scheduled().peek(ZERO).orElseThrow().delay()).isGreaterThan(Duration.ofDays(29));
    }

    @Test
    void deadLettersWithEverChangingReasonsFitTheirReplies() {
        List<MessageQueue> queues = List.of(manager.createQueue("a".repeat(124)), manager.createQueue("b".repeat(124)));
        Message doomed = Message.builder().body(new byte[30]).build();
        manager.inTransaction(
                tx -> IntStream.range(0, 10_000).forEach(i -> queues.get(i % 2).send(doomed, tx)));
        manager.inTransaction(tx -> IntStream.range(0, 10_000)
                .forEach(i -> queues.get(i % 2).reject(queues.get(i % 2).receive(tx), tx)));

        assertThat(manager.deadLetters().transactional().receiveBatch(10_000, ZERO))
                .isNotEmpty();
    }

    @Test
    void aJournalKeepsWhatWasReceivedUpToItsQuotaAndGoesWithItsQueue() {
        plain.send(Message.builder().body("express").express(true).build());
        plain.update(QueueOptions.defaults().withJournal(true));
        numbers(10).forEach(plain::send);
        plain.receiveBatch(6, ZERO);
        plain.purge();
        assertThat(plain.journal()).extracting(Message::bodyText).containsExactly("express", "0", "1", "2", "3", "4");
        assertThat(plain.journal().peek().destinationQueue()).isEqualTo(plain.path());
        assertFails(
                ErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION,
                () -> plain.journal().send("x"));

        plain.update(QueueOptions.defaults().withJournalQuota(plain.info().journalBytes() / 2));
        eventually(() -> plain.info().journalCount() == 3);
        assertThat(plain.journal()).extracting(Message::bodyText).containsExactly("2", "3", "4");

        manager.deleteQueue("plain");
        assertThat(manager.status().bytes()).isZero();
    }

    @Test
    void theMachinesJournalHasAPlainSendAtOnceAndATransactionalOneWhenItIsReceived() {
        MessageQueue journal = manager.queue("./journal$");
        plain.send(Message.builder().body("plain").useJournalQueue(true).build());
        manager.inTransaction(tx -> orders.send(
                Message.builder().body("order").useJournalQueue(true).build(), tx));

        assertThat(drain(journal)).containsExactly("plain");
        orders.receive();
        assertThat(drain(journal)).containsExactly("order");
        assertFails(
                ErrorCode.ILLEGAL_PROPERTY_VALUE,
                () -> journal.update(QueueOptions.defaults().withQuota(1)));
    }
}
