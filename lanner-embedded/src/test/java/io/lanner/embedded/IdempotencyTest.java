package io.lanner.embedded;

import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.drain;
import static io.lanner.embedded.Checks.randomBytes;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.ProducerPosition;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.QueueOptions;
import org.junit.jupiter.api.Test;

class IdempotencyTest extends Contract {
    @Test
    void aKeyAdmitsOneMessageEvenAfterItsReceiptAndARestart() {
        MessageId first = orders.sendOnce("payment-1", "first");
        assertThat(drain(orders)).containsExactly("first");
        restart(EmbeddedOptions.defaults());

        assertThat(orders.sendOnce("payment-1", "again")).isEqualTo(first);
        assertThat(orders.sendOnce("payment-1", randomBytes(Limits.INLINE_BODY_BYTES + 1)))
                .isEqualTo(first);
        assertThat(drain(orders)).isEmpty();
    }

    @Test
    void keysBelongToOneQueueAndOneUse() {
        orders.sendOnce("key", "a");
        plain.sendOnce("key", "b");

        assertThat(drain(plain)).containsExactly("b");
        assertThat(orders.position("key")).isEqualTo(ProducerPosition.START);
        assertFails(ErrorCode.INVALID_PARAMETER, () -> orders.sendOnce(" ", "x"));
    }

    @Test
    void aRefusedSendDoesNotUseUpItsKey() {
        orders.update(QueueOptions.defaults().withQuota(0));
        assertFails(ErrorCode.QUEUE_QUOTA_EXCEEDED, () -> orders.sendOnce("key", "refused"));
        orders.update(QueueOptions.defaults().withQuota(QueueOptions.NO_QUOTA));

        orders.sendOnce("key", "taken");

        assertThat(drain(orders)).containsExactly("taken");
    }

    @Test
    void aPositionMovesWithItsSendsAndOnlyFromWhereItStands() {
        ProducerPosition one = new ProducerPosition(1, 77);
        QueueManager.Work<RuntimeException> firstLine = tx -> {
            orders.send("line 1", tx);
            tx.advance(orders, "file", ProducerPosition.START, one);
        };
        manager.inTransaction(firstLine);

        assertFails(ErrorCode.POSITION_MISMATCH, () -> manager.inTransaction(firstLine));
        try (Transaction tx = manager.begin()) {
            tx.advance(orders, "file", one, new ProducerPosition(2, 78));
        }

        assertThat(orders.position("file")).isEqualTo(one);
        assertThat(drain(orders)).containsExactly("line 1");
    }
}
