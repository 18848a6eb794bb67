package io.lanner.embedded;

import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.drain;
import static io.lanner.embedded.Checks.numbers;
import static io.lanner.embedded.Checks.randomBytes;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.Transaction;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import io.lanner.core.QueueOptions;
import io.lanner.core.QueueSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MovesTest extends Contract {
    @Test
    void aMoveAmongSubqueuesKeepsIdAndPlaceCountsItselfAndIsUndoneByAnAbort() {
        numbers(3).forEach(orders::send);
        MessageQueue retry = orders.subqueue("retry");
        Message first = orders.peek();
        try (Transaction aborted = manager.begin()) {
            orders.move(orders.receive(aborted), retry, aborted);
        }
        assertThat(orders.peek().abortCount()).isEqualTo(1);

        assertThat(orders.move(first.lookupId(), retry)).isTrue();
        assertThat(orders.move(first.lookupId(), retry)).isFalse();
        assertThat(orders.info().count()).isEqualTo(3);
        manager.inTransaction(tx -> retry.move(retry.receive(tx), orders, tx));

        Message back = orders.peek();
        assertThat(List.of(back.id(), back.lookupId(), back.moveCount(), back.abortCount()))
                .containsExactly(first.id(), first.lookupId(), 2, 0);
        assertFails(
                ErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION, () -> orders.move(first.lookupId(), orders.scheduled()));
        assertFails(ErrorCode.INVALID_PARAMETER, () -> orders.moveAll(manager.queue("Store-7/private$/Orders")));
        assertThat(manager.queue("store-7/private$/orders").moveAll(retry)).isEqualTo(3);
    }

    @Test
    void movingManyToAnotherQueueKeepsTheirIdsAndOrderAndLeavesTheRestUntouched() {
        List<MessageId> ids = new ArrayList<>();
        manager.inTransaction(tx -> numbers(5000).forEach(number -> ids.add(plain.send(number, tx))));
        MessageId large = plain.send(randomBytes(2 << 20));

        assertThat(plain.moveAll(orders, message -> message.bodySize() != 3)).isEqualTo(4101);

        assertThat(orders)
                .extracting(Message::id)
                .isEqualTo(Stream.of(ids.subList(0, 100), ids.subList(1000, 5000), List.of(large))
                        .flatMap(List::stream)
                        .toList());
        assertThat(plain).hasSize(900).allMatch(message -> message.deliveryCount() == 1);
    }

    @Test
    void aBatchThatItsTargetRefusesStaysWhereItWas() {
        numbers(5).forEach(plain::send);
        orders.update(QueueOptions.defaults().withQuota(100));

        assertFails(ErrorCode.QUEUE_QUOTA_EXCEEDED, () -> plain.moveAll(orders));

        assertThat(drain(plain)).isEqualTo(numbers(5));
    }

    @Test
    void aDelayedMessageCanBeSeenCancelledOrReleasedEarly() {
        MessageQueue later =
                plain.withDefaults(message -> message.delay(Duration.ofHours(1)).label("later"));
        MessageId cancelled = later.send("cancelled");
        later.send("early");
        plain.send(Message.builder().body("soon").delay(Duration.ofMillis(1)).build());

        assertThat(plain.receive().bodyText()).isEqualTo("soon");
        assertThat(plain.info().scheduled()).isEqualTo(2);
        Message waiting = plain.scheduled().receiveById(cancelled).orElseThrow();
        assertThat(waiting.arrivedTime()).isAfter(waiting.sentTime().plus(Duration.ofMinutes(59)));
        assertThat(plain.scheduled().moveAll(plain)).isEqualTo(1);
        assertThat(plain.receive(ZERO).orElseThrow().label()).isEqualTo("later");
    }

    @Test
    void aSendToSeveralQueuesReachesAllUnderOneIdOrNone() {
        byte[] large = randomBytes(2 << 20);
        MessageId id = manager.queueList("plain", "orders", "PLAIN").sendOnce("key", large);
        assertFails(
                ErrorCode.QUEUE_NOT_FOUND,
                () -> manager.queueList("plain", "typo").send("x"));
        assertFails(ErrorCode.ILLEGAL_FORMAT_NAME, () -> manager.queueList("plain", "./deadletter$"));

        for (MessageQueue queue : List.of(plain, orders)) {
            Message copy = queue.receive();
            assertThat(List.of(copy.id(), copy.destinationQueue(), queue.info().count()))
                    .containsExactly(id, queue.path(), 0L);
            assertThat(copy.bodyBytes()).isEqualTo(large);
        }
    }

    @Test
    void aTransactionsMessagesShareItsIdAndMarkItsEndsInEachQueue() {
        manager.inTransaction(tx -> {
            numbers(3).forEach(number -> orders.send(number, tx));
            plain.send("only", tx);
        });
        orders.send("outside");

        assertThat(orders)
                .extracting(message -> List.of(message.isFirstInTransaction(), message.isLastInTransaction()))
                .containsExactly(
                        List.of(true, false), List.of(false, false), List.of(false, true), List.of(false, false));
        Message only = plain.receive();
        assertThat(only.isFirstInTransaction() && only.isLastInTransaction()).isTrue();
        assertThat(orders)
                .extracting(Message::transactionId)
                .containsExactly(only.transactionId(), only.transactionId(), only.transactionId(), Optional.empty());
        assertThat(only.sourceMachine()).isEqualTo("store-7");
    }

    @Test
    void everyQueueSettingOutlastsARestartAndAFormatNameLeadsBackToItsQueue() {
        QueueOptions options = QueueOptions.defaults()
                .withCategory(new UUID(1, 2))
                .withBasePriority(-5)
                .withJournal(true)
                .withJournalQuota(99)
                .withJournalAge(Duration.ofHours(3));
        manager.createQueue("set", options);
        restart(EmbeddedOptions.defaults());

        String formatName = manager.ensureQueue("set", options).formatName();
        assertThat(formatName).isEqualTo("DIRECT=OS:store-7\\private$\\set");
        assertThat(manager.queue(formatName).info().settings()).isEqualTo(options.applyTo(QueueSettings.DEFAULTS));
        assertFails(ErrorCode.QUEUE_EXISTS, () -> manager.ensureQueue("set", options.withJournal(false)));
    }

    @Test
    void aCountedMoveThatFailsPartWayDoesNotSayThatNothingWasDone() {
        MessageQueue small =
                manager.createQueue("small", QueueOptions.defaults().withQuota(1_600_000));
        manager.inTransaction(tx -> numbers(2500).forEach(number -> plain.send(new byte[1000], tx)));

        assertThatThrownBy(() -> plain.moveAll(small, message -> true, 2400))
                .hasMessageMatching("after \\d+ messages had been dealt with: .*")
                .hasFieldOrPropertyWithValue("outcome", MessageQueueException.Outcome.UNKNOWN);
        assertThat(small).isNotEmpty();
    }
}
