package io.lanner.embedded;

import static io.lanner.embedded.Checks.PATIENCE;
import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.drain;
import static io.lanner.embedded.Checks.eventually;
import static io.lanner.embedded.Checks.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.Transaction;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ClosingTest extends Contract {
    @Test
    void closeWaitsForPendingSendsAndTheirFutures() {
        List<CompletableFuture<MessageId>> sends =
                numbers(5000).stream().map(orders::sendAsync).toList();

        manager.close();

        assertThat(sends).allMatch(send -> send.isDone() && !send.isCompletedExceptionally());
        assertThat(drain(connect().queue("orders"))).isEqualTo(numbers(5000));
    }

    @Test
    void closeEndsWaitingReadsAndAbortsOpenTransactions() {
        orders.send("held");
        Transaction tx = manager.begin();
        orders.receive(tx);
        Caller<Message> reader = Caller.<Message>start(plain::receive).waiting();
        Caller<Message> sleeper = Caller.<Message>start(plain::receive).waiting();

        manager.close();
        tx.close();

        assertFails(ErrorCode.OPERATION_CANCELED, reader::result);
        assertFails(ErrorCode.OPERATION_CANCELED, sleeper::result);
        assertThat(connect().queue("orders").receive(String.class, PATIENCE)).contains("held");
    }

    @Test
    void aClosedManagerRefusesEveryCallButClose() {
        Transaction tx = manager.begin();
        orders.send("x", tx);
        manager.close();
        manager.close();

        assertFails(ErrorCode.INVALID_HANDLE, () -> plain.send("x"));
        assertFails(ErrorCode.INVALID_HANDLE, () -> Caller.resultOf(plain.sendAsync("x")));
        assertFails(ErrorCode.INVALID_HANDLE, plain::receive);
        assertFails(ErrorCode.INVALID_HANDLE, () -> Caller.resultOf(tx.commitAsync()));
        assertThat(tx.status()).isEqualTo(Transaction.Status.ABORTED);
    }

    @Test
    void aCallbackMayCloseTheManager() {
        Caller.resultOf(orders.sendAsync("last").thenRun(manager::close));

        assertThat(drain(connect().queue("orders"))).containsExactly("last");
    }

    @Test
    void aSendThatRacesWithCloseIsEitherRefusedOrStored() {
        AtomicInteger stored = new AtomicInteger();
        List<Caller<MessageQueueException>> senders = IntStream.range(0, 4)
                .mapToObj(i -> Caller.start(() -> assertFails(ErrorCode.INVALID_HANDLE, () -> {
                    while (true) {
                        Caller.resultOf(
                                i % 2 == 0
                                        ? orders.sendAsync("x")
                                        : CompletableFuture.completedFuture(orders.send("x")));
                        stored.incrementAndGet();
                    }
                })))
                .toList();
        eventually(() -> stored.get() > 50);

        manager.close();
        senders.forEach(Caller::result);

        assertThat(connect().queue("orders").info().count()).isEqualTo(stored.get());
    }
}
