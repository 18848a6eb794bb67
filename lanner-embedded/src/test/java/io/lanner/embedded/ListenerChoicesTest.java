package io.lanner.embedded;

import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.drain;
import static io.lanner.embedded.Checks.eventually;
import static io.lanner.embedded.Checks.numbers;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Listener;
import io.lanner.ListenerOptions;
import io.lanner.Message;
import io.lanner.PoisonMessageException;
import io.lanner.Transaction;
import io.lanner.core.ErrorCode;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Batches, halting, filters, last resorts and watchers. */
@ExtendWith(QuietListeners.class)
class ListenerChoicesTest extends Contract {
    private static final ListenerOptions HASTY =
            ListenerOptions.defaults().withMaxAttempts(2).withBackOff(ZERO, ZERO);

    private final List<String> handled = new CopyOnWriteArrayList<>();

    @Test
    void aBadMessageInABatchIsSetAsideAloneWithItsReasonAndTheRestKeepTheirOrder() {
        manager.inTransaction(tx -> numbers(50).forEach(number -> orders.send(number, tx)));
        List<Integer> sizes = new CopyOnWriteArrayList<>();

        orders.listenInBatches(10, HASTY, (batch, tx) -> {
            sizes.add(batch.size());
            for (Message message : batch) {
                plain.send(message, tx);
                if (message.bodyText().equals("13")) {
                    throw new IOException("unlucky");
                }
            }
        });

        eventually(() -> plain.info().count() == 49);
        assertThat(drain(plain))
                .isEqualTo(numbers(50).stream()
                        .filter(number -> !number.equals("13"))
                        .toList());
        assertThat(sizes).startsWith(10, 10, 1).filteredOn(size -> size == 10).hasSizeGreaterThan(3);
        restart(EmbeddedOptions.defaults());
        assertThat(orders.subqueue("poison").peek().reason())
                .contains("attempt 2 failed with java.io.IOException: unlucky");
        orders.subqueue("poison").moveAll(orders);
        assertThat(orders.peek().reason()).isEmpty();
    }

    @Test
    void aListenerThatHaltsLeavesItsMessageFirstAndTriesItAgainWhenRestarted() {
        numbers(3).forEach(orders::send);
        Listener listener = orders.listen(HASTY.withHalt(true), (message, tx) -> {
            if (message.bodyText().equals("1")) {
                throw new IOException("two\nlines");
            }
        });

        assertThat(assertFails(ErrorCode.LISTENER_HALTED, listener::await)).hasMessageContaining("two lines");

        orders.listen(HASTY.withHalt(true), (message, tx) -> handled.add(message.bodyText()));
        eventually(() -> handled.equals(List.of("1", "2")));
    }

    @Test
    void hopelessMessagesAreNotRetriedAndAreNoOutage() {
        numbers(6).forEach(orders::send);

        orders.listen(ListenerOptions.defaults(), (message, tx) -> {
            handled.add(message.bodyText());
            throw new PoisonMessageException("no such customer");
        });

        eventually(() -> orders.subqueue("poison").info().count() == 6);
        assertThat(handled).isEqualTo(numbers(6));
        assertThat(orders.subqueue("poison").peek().reason()).contains("no such customer");
    }

    @Test
    void aFilterLeavesOtherMessagesUntouchedAndFindsOneThatIsMovedBack() {
        numbers(100).forEach(orders::send);

        orders.listen(HASTY.withFilter(message -> message.bodyText().endsWith("7")), (message, tx) -> {
            if (message.bodyText().equals("27") && message.moveCount() == 0) {
                throw new IOException("not yet");
            }
            handled.add(message.bodyText());
        });

        eventually(() -> handled.contains("97"));
        orders.subqueue("poison").moveAll(orders);
        eventually(() -> orders.info().count() == 90);
        assertThat(handled).containsExactly("7", "17", "37", "47", "57", "67", "77", "87", "97", "27");
        assertThat(orders).noneMatch(Message::isRedelivered);
    }

    @Test
    void aWatcherGoesOnFromItsPlaceAndRepeatsOnlyWhatWasCutShortMarkedSo() {
        numbers(20).forEach(number -> orders.send(number));
        orders.watch("audit", HASTY.withMaxAttempts(5), (message, tx) -> {
            plain.send(message.bodyText(), tx);
            if (message.bodyText().equals("9")) {
                manager.close();
                handled.add("cut");
            }
        });
        eventually(() -> !handled.isEmpty());
        restart(EmbeddedOptions.defaults());

        Listener second = orders.watch(
                "Audit",
                HASTY,
                (message, tx) -> plain.send(message.bodyText() + (message.isRedelivered() ? " again" : ""), tx));

        eventually(() -> plain.info().count() == 20);
        assertThat(drain(plain))
                .isEqualTo(numbers(20).stream()
                        .map(number -> number.equals("9") ? "9 again" : number)
                        .toList());
        assertThat(orders).hasSize(20).noneMatch(Message::isRedelivered);
        orders.watch("audit", HASTY, (message, tx) -> {});
        orders.send("for one of them");
        assertFails(ErrorCode.POSITION_MISMATCH, second::await);
    }

    @Test
    void parallelWatchersShowEachMessageOnceAndPassOverOneThatAlwaysFails() {
        numbers(200)
                .forEach(number -> plain.send(Message.builder()
                        .body(number)
                        .priority(number.hashCode() % 8)
                        .build()));

        plain.watch("all", HASTY.withConcurrency(4), (message, tx) -> {
            handled.add(message.bodyText());
            if (message.bodyText().equals("5")) {
                throw new IOException("always");
            }
            orders.send(message, tx);
        });

        eventually(() -> orders.info().count() == 199 && handled.size() == 201);
        assertThat(handled).containsAll(numbers(200));
    }

    @Test
    void withOneAttemptTheRestOfAFailedBatchStillGetTheirOwn() {
        manager.inTransaction(tx -> numbers(10).forEach(number -> orders.send(number, tx)));

        orders.listenInBatches(
                10,
                HASTY.withMaxAttempts(1),
                (batch, tx) -> batch.forEach(message -> {
                    plain.send(Integer.toString(1 / (Integer.parseInt(message.bodyText()) - 4)), tx);
                }));

        eventually(() -> plain.info().count() == 9);
        assertThat(orders.subqueue("poison")).extracting(Message::bodyText).containsExactly("4");
    }

    @Test
    void aFilterFindsWhatWasLockedAsItPassedWhileOtherMessagesKeepComing() {
        orders.send("wanted");
        orders.send(new byte[2 << 20]);
        AtomicInteger largeTests = new AtomicInteger();
        try (Transaction rival = manager.begin()) {
            orders.receive(rival);
            orders.listen(
                    HASTY.withFilter(message -> {
                        largeTests.addAndGet(message.bodySize() > 100 ? 1 : 0);
                        return message.bodyContains("wanted");
                    }),
                    (message, tx) -> handled.add(message.bodyText()));
            eventually(() -> largeTests.get() == 1);
        }

        eventually(() -> {
            orders.send("other");
            return !handled.isEmpty();
        });
        orders.send("wanted too");
        eventually(() -> handled.size() == 2);
        assertThat(largeTests).hasValue(1);
    }

    @Test
    void aWatcherSeesADelayedMessageAndIsRefusedASubqueue() {
        plain.send(Message.builder().body("late").delay(Duration.ofMillis(200)).build());
        plain.send("soon");

        plain.watch("audit", HASTY, (message, tx) -> handled.add(message.bodyText()));

        eventually(() -> handled.containsAll(List.of("soon", "late")));
        assertFails(
                ErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION,
                () -> plain.subqueue("poison").watch("audit", HASTY, (message, tx) -> {}));
    }
}
