package io.lanner.jta;

import static io.lanner.jta.Checks.PATIENCE;
import static io.lanner.jta.Checks.drain;
import static io.lanner.jta.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Listener;
import io.lanner.ListenerOptions;
import io.lanner.Message;
import io.lanner.MessageHandler;
import io.lanner.Transaction;
import jakarta.transaction.Status;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HandlersTest extends Fixture {
    private static final ListenerOptions THREE_QUICK_ATTEMPTS =
            ListenerOptions.defaults().withMaxAttempts(3).withBackOff(Duration.ZERO, Duration.ZERO);

    /** Until all that is left has been set aside. A queue's count includes its subqueues. */
    private void awaitEmpty(Listener listener) {
        try (listener) {
            eventually(() -> assertThat(manager.queue("orders;poison").info().count())
                    .isEqualTo(orders.info().count()));
        }
    }

    @Test
    void aFailureIsTriedAgainInPlaceAndAtLastSetAside() throws Exception {
        List.of("a", "flaky", "bad", "doomed", "b").forEach(orders::send);
        List<String> attempts = new CopyOnWriteArrayList<>();

        awaitEmpty(orders.listen(THREE_QUICK_ATTEMPTS, jta.handler((message, transaction) -> {
            String body = message.bodyText();
            attempts.add(body);
            insert(body);
            picks.send(body, jta.current());
            if (body.equals("bad") || (body.equals("flaky") && !message.isRedelivered())) {
                throw new IOException("no such article");
            } else if (body.equals("doomed")) {
                coordinator.setRollbackOnly();
            }
        })));

        assertThat(String.join(" ", attempts)).isEqualTo("a flaky flaky bad bad bad doomed doomed doomed b");
        assertThat(database.rows()).containsExactly("a", "flaky", "b");
        assertThat(drain(picks)).containsExactly("a", "flaky", "b");
        assertThat(drain(manager.queue("orders;poison"))).containsExactly("bad", "doomed");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFailedMessageStaysLockedThroughItsBackOff(boolean throwing) throws Exception {
        orders.send("order");
        CompletableFuture<jakarta.transaction.Transaction> attempt = new CompletableFuture<>();
        CompletableFuture<Transaction> ended = new CompletableFuture<>();
        MessageHandler failing = jta.handler((message, transaction) -> {
            attempt.complete(coordinator.getTransaction());
            insert("order");
            if (throwing) {
                throw new IOException("no such article");
            }
            coordinator.setRollbackOnly();
        });
        Duration hour = Duration.ofHours(1);

        try (Listener listener = orders.listen(ListenerOptions.defaults().withBackOff(hour, hour), (message, tx) -> {
            try {
                failing.handle(message, tx);
            } finally {
                ended.complete(tx);
            }
        })) {
            ended.get();
            assertThat(attempt.get().getStatus()).isEqualTo(Status.STATUS_ROLLEDBACK);
            assertThat(orders.receive(Duration.ZERO)).as("what a rival gets").isEmpty();
            assertThat(listener.isRunning()).isTrue();
        }

        assertThat(orders.receive(PATIENCE).orElseThrow().deliveryCount()).isEqualTo(2);
        assertThat(database.rows()).isEmpty();
    }

    @Test
    void aHandlerThatOutlastsItsTimeoutIsTriedAgain() throws Exception {
        orders.send("order");
        MessageHandler slowAtFirst = jta.handler((message, transaction) -> {
            picks.send("attempt " + message.deliveryCount(), transaction);
            if (!message.isRedelivered()) {
                eventually(() -> assertThat(coordinator.getStatus()).isEqualTo(Status.STATUS_ROLLEDBACK));
            }
        });

        awaitEmpty(orders.listen(THREE_QUICK_ATTEMPTS, (message, transaction) -> {
            coordinator.setTransactionTimeout(message.isRedelivered() ? 0 : 1);
            slowAtFirst.handle(message, transaction);
        }));

        assertThat(drain(picks)).containsExactly("attempt 2");
    }

    @Test
    void aBatchWithABadMessageIsTakenApart() throws Exception {
        List.of("a", "bad", "b").forEach(orders::send);

        awaitEmpty(orders.listenInBatches(10, THREE_QUICK_ATTEMPTS, jta.batchHandler((messages, transaction) -> {
            for (Message message : messages) {
                insert(message.bodyText());
                picks.send(message.bodyText(), transaction);
                if (message.bodyText().equals("bad")) {
                    throw new IOException("no such article");
                }
            }
        })));

        assertThat(database.rows()).containsExactly("a", "b");
        assertThat(drain(picks)).containsExactly("a", "b");
        assertThat(drain(manager.queue("orders;poison"))).containsExactly("bad");
    }
}
