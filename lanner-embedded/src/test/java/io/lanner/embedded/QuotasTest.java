package io.lanner.embedded;

import static io.lanner.embedded.Checks.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.QueueOptions;
import org.junit.jupiter.api.Test;

class QuotasTest extends Contract {
    private static final byte[] BODY = new byte[600];

    @Test
    void aFullQueueNamesItsLimitAndTakesMoreOnceItIsRead() {
        orders.update(QueueOptions.defaults().withQuota(1024));
        orders.send(BODY);

        assertThat(assertFails(ErrorCode.QUEUE_QUOTA_EXCEEDED, () -> orders.send(BODY)))
                .hasMessageContainingAll("orders", "1 KiB");
        orders.receive();
        orders.send(BODY);

        assertThat(orders.info().count()).isEqualTo(1);
    }

    @Test
    void aTransactionMayReplaceWhatItTakesFromAFullQueue() {
        orders.update(QueueOptions.defaults().withQuota(1024));
        orders.send(BODY);

        MessageId id = manager.fromTransaction(tx -> orders.send(orders.receive(tx), tx));

        assertThat(orders.browse().map(Message::id)).containsExactly(id);
    }

    @Test
    void theMachinesQuotaCoversAllQueuesAndLargeBodies() {
        restart(EmbeddedOptions.defaults().withQuota(1024));
        orders.send(BODY);

        assertThat(assertFails(ErrorCode.MACHINE_QUOTA_EXCEEDED, () -> plain.send(BODY)))
                .hasMessageContaining("1 KiB");
        assertFails(ErrorCode.MACHINE_QUOTA_EXCEEDED, () -> plain.send(new byte[2 << 20]));
        assertThat(manager.status().messages()).isEqualTo(1);
    }
}
