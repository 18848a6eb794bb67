package io.lanner.embedded;

import static io.lanner.embedded.Checks.PATIENCE;
import static io.lanner.embedded.Checks.drain;
import static io.lanner.embedded.Checks.eventually;
import static io.lanner.embedded.Checks.numbers;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.lanner.Listener;
import io.lanner.ListenerOptions;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.client.Threads;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(QuietListeners.class)
class ListenersTest extends Contract {
    private static final ListenerOptions HASTY =
            ListenerOptions.defaults().withMaxAttempts(2).withBackOff(ZERO, ZERO);

    private final List<String> handled = new CopyOnWriteArrayList<>();

    @Test
    void aFailedMessageIsTriedAgainBeforeTheNextAndItsSendsCountOnce() {
        numbers(3).forEach(orders::send);

        orders.listen(HASTY, (message, tx) -> {
            handled.add(message.bodyText());
            plain.send(message, tx);
            if (message.bodyText().equals("1") && !message.isRedelivered()) {
                throw new IOException("once");
            }
        });
        eventually(() -> orders.info().count() == 0);

        assertThat(handled).containsExactly("0", "1", "1", "2");
        assertThat(drain(plain)).isEqualTo(numbers(3));
    }

    @Test
    void aRefusedCommitIsTriedAgainBeforeTheNextAndOnlyItsMessageCountsAsRepeated() {
        numbers(3).forEach(orders::send);

        orders.listen(HASTY, (message, tx) -> {
            handled.add(message.bodyText() + "/" + message.deliveryCount());
            if (message.bodyText().equals("1") && !message.isRedelivered()) {
                manager.queue("missing").send(message, tx);
            }
        });
        eventually(() -> orders.info().count() == 0);

        assertThat(handled).containsExactly("0/1", "1/1", "1/2", "2/1");
    }

    @Test
    void closingABusyListenerLeavesTheRestUnlockedAndUnmarked() {
        manager.inTransaction(tx -> numbers(2000).forEach(number -> orders.send(number, tx)));

        Listener listener = orders.listen((message, tx) -> handled.add(message.bodyText()));
        eventually(() -> !handled.isEmpty());
        listener.close();

        assertThat(orders.info().locked()).isZero();
        assertThat(orders.browse()).noneMatch(Message::isRedelivered);
        handled.addAll(drain(orders));
        assertThat(handled).isEqualTo(numbers(2000));
    }

    @Test
    void aMessageThatAlwaysFailsIsSetAside() {
        MessageId bad = orders.send("bad");
        orders.send("good");

        orders.listen(HASTY, (message, tx) -> {
            handled.add(message.bodyText());
            assertThat(message.bodyText()).isEqualTo("good");
        });
        eventually(() -> handled.contains("good"));

        assertThat(handled).containsExactly("bad", "bad", "good");
        assertThat(manager.queue("orders;poison").receive().id()).isEqualTo(bad);
    }

    @Test
    void inAnOutageOnlyThreeAreSetAsideAndTheRestKeepTheirOrder() {
        numbers(6).forEach(orders::send);

        orders.listen(HASTY, (message, tx) -> {
            if (handled.isEmpty() && message.deliveryCount() < 10) {
                throw new IOException("the database is down");
            }
            handled.add(message.bodyText());
        });
        eventually(() -> handled.size() == 3);

        assertThat(handled).containsExactly("3", "4", "5");
        assertThat(drain(manager.queue("orders;poison"))).isEqualTo(numbers(3));
    }

    @Test
    void aListenerOnThePoisonSubqueueGetsWhatWasSetAside() {
        orders.send("bad");
        orders.listen(HASTY, (message, tx) -> {
            throw new IOException("always");
        });

        manager.queue("orders;poison").listen(HASTY, (message, tx) -> plain.send(message, tx));

        assertThat(plain.receive(String.class, PATIENCE)).contains("bad");
    }

    @Test
    void concurrentHandlersRunAtOnce() {
        CyclicBarrier together = new CyclicBarrier(3);
        numbers(30).forEach(orders::send);

        orders.listen(HASTY.withConcurrency(3), (message, tx) -> {
            together.await(PATIENCE.toSeconds(), TimeUnit.SECONDS);
            plain.send(message, tx);
        });
        eventually(() -> orders.info().count() == 0);

        assertThat(drain(plain)).containsExactlyInAnyOrderElementsOf(numbers(30));
    }

    @Test
    void closingWaitsForARunningHandlerWithoutInterruptingItAndTakesNoMore() {
        CountDownLatch finish = new CountDownLatch(1);
        numbers(2).forEach(orders::send);
        orders.listen((message, tx) -> {
            handled.add(message.bodyText());
            finish.await();
        });
        eventually(() -> !handled.isEmpty());

        Caller<Boolean> closer = Caller.run(manager::close).inside(Threads.class, "join");
        finish.countDown();
        closer.result();

        Message left = connect().queue("orders").receive();
        assertThat(handled).containsExactly("0");
        assertThat(left.bodyText()).isEqualTo("1");
        assertThat(left.isRedelivered()).isFalse();
    }

    @Test
    void closingCutsABackOffShortAndKeepsTheMessage() {
        orders.send("later");
        Listener listener = orders.listen(HASTY.withBackOff(Duration.ofDays(1), Duration.ofDays(1)), (message, tx) -> {
            handled.add(message.bodyText());
            throw new IOException("not now");
        });
        eventually(() -> !handled.isEmpty());

        listener.close();

        assertThat(orders.receive().deliveryCount()).isEqualTo(2);
    }

    @Test
    void aHandlerMayCloseItsOwnListener() {
        CompletableFuture<Listener> own = new CompletableFuture<>();
        numbers(2).forEach(orders::send);

        own.complete(orders.listen((message, tx) -> own.join().close()));
        own.join().await();

        assertThat(drain(orders)).containsExactly("1");
    }

    @Test
    void twoHandlersMayCloseTheManagerAtOnce() throws InterruptedException {
        CyclicBarrier together = new CyclicBarrier(2);
        CountDownLatch closed = new CountDownLatch(2);
        for (MessageQueue queue : List.of(plain, orders)) {
            queue.send("fatal");
            queue.listen((message, tx) -> {
                together.await();
                manager.close();
                closed.countDown();
            });
        }

        closed.await();

        assertThat(connect().status().messages()).isEqualTo(2);
    }

    @Test
    void aListenerStopsAndSaysSoWhenItsQueueIsDeleted() {
        Listener listener = orders.listen(HASTY.withConcurrency(2), (message, tx) -> {});

        manager.deleteQueue("orders");

        assertThat(catchThrowableOfType(MessageQueueException.class, listener::await)
                        .code())
                .isIn(ErrorCode.QUEUE_DELETED, ErrorCode.QUEUE_NOT_FOUND);
    }

    @Test
    void whatWasKeptThroughAnOutageIsHandledAfterItHoweverManyThreadsThereAre() {
        numbers(20).forEach(orders::send);
        Set<String> longPastTheirAttempts = ConcurrentHashMap.newKeySet();
        AtomicBoolean down = new AtomicBoolean(true);
        Listener listener = orders.listen(
                HASTY.withConcurrency(8).withBackOff(Duration.ofMillis(2), Duration.ofMillis(2)), (message, tx) -> {
                    if (down.get() && message.deliveryCount() > 10) {
                        longPastTheirAttempts.add(message.bodyText());
                    }
                    if (down.get()) {
                        throw new IOException("the database is down");
                    }
                    plain.send(message, tx);
                });
        eventually(() -> longPastTheirAttempts.size() >= 8);
        assertThat(listener.isHeldUp()).isTrue();

        down.set(false);

        eventually(() -> plain.info().count() == 17);
        assertThat(orders.subqueue("poison")).hasSize(3);
        eventually(() -> !listener.isHeldUp());
    }
}
