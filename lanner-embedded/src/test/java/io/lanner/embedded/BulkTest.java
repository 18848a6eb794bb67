package io.lanner.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.Transaction;
import io.lanner.core.AcknowledgeType;
import io.lanner.core.Acknowledgment;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.QueueOptions;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BulkTest extends Contract {
    private List<String> bodiesIn(MessageQueue queue) {
        return queue.browse().map(Message::bodyText).toList();
    }

    @Test
    void aDeletionIsNoReceiptButTellsASenderWhoAsked() {
        MessageQueue told = manager.createQueue("told");
        plain.update(QueueOptions.defaults().withJournal(true));
        plain.send("stays");
        plain.send(plain.builder("goes")
                .administrationQueue(told)
                .acknowledge(AcknowledgeType.FULL_RECEIVE)
                .build());

        assertThat(plain.bulk()
                        .matching(message -> message.bodyContains("goes"))
                        .delete())
                .isEqualTo(1);

        assertThat(bodiesIn(plain)).containsExactly("stays");
        assertThat(plain.info().journalCount()).isZero();
        assertThat(told.receive().acknowledgment()).contains(Acknowledgment.QUEUE_PURGED);
        Checks.eventually(() -> Files.readString(temporary.resolve("data/audit/administration.log"))
                .contains("delete 1 of the messages in ./private$/plain"));
    }

    @Test
    void aCopyLeavesTheOriginalsUntouchedAndEndsEvenInItsOwnQueue() {
        MessageId id = plain.send("a", "label");
        plain.send(new byte[Limits.INLINE_BODY_BYTES + 1]);

        assertThat(plain.bulk().copyTo(plain)).isEqualTo(2);

        List<Message> all = plain.browse().toList();
        assertThat(all).extracting(Message::label).containsExactly("label", "", "label", "");
        assertThat(all).extracting(Message::id).containsOnlyOnce(id);
        assertThat(all).extracting(Message::deliveryCount).containsOnly(1);
        assertThat(all.get(3).bodySize()).isEqualTo(Limits.INLINE_BODY_BYTES + 1);
    }

    @Test
    void aSelectionTakesOnlyThoseThatAreNamedAndFree() {
        Stream.of("held", "b", "c", "d").forEach(plain::send);
        List<Long> places = plain.browse().map(Message::lookupId).toList();
        try (Transaction holder = manager.begin()) {
            plain.receive(holder);

            assertThat(plain.bulk().among(List.of()).delete()).isZero();
            assertThat(plain.bulk()
                            .among(List.of(places.get(3), places.get(0), places.get(1)))
                            .moveTo(orders))
                    .isEqualTo(2);
        }

        assertThat(bodiesIn(orders)).containsExactly("b", "d");
        assertThat(bodiesIn(plain)).containsExactly("held", "c");
    }

    @Test
    void stoppedMidwayEachMessageIsInOneQueueOrTheOther() {
        List<String> bodies = Checks.numbers(2500);
        manager.inTransaction(tx -> bodies.forEach(body -> plain.send(body, tx)));

        assertThatThrownBy(() -> plain.bulk()
                        .reporting((examined, done) -> {
                            throw new CancellationException();
                        })
                        .moveTo(orders))
                .isInstanceOf(CancellationException.class);

        assertThat(bodiesIn(orders)).isEqualTo(bodies.subList(0, 1000));
        assertThat(bodiesIn(plain)).isEqualTo(bodies.subList(1000, 2500));
        assertThat(plain.info().locked()).isZero();
    }

    @Test
    void aLargeBodyCanBeSearchedAcrossItsParts() {
        byte[] body = new byte[2 * Limits.INLINE_BODY_BYTES];
        System.arraycopy("needle".getBytes(UTF_8), 0, body, Limits.INLINE_BODY_BYTES - 3, 6);
        plain.send(new byte[body.length]);
        plain.send(body, "sought");

        assertThat(plain.bulk()
                        .matching(message -> message.bodyContains("needle"))
                        .moveTo(orders))
                .isEqualTo(1);

        assertThat(orders.receive().label()).isEqualTo("sought");
    }
}
