package io.lanner.embedded;

import static io.lanner.embedded.Checks.PATIENCE;
import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.drain;
import static io.lanner.embedded.Checks.numbers;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.Listener;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.Transaction;
import io.lanner.core.ErrorCode;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class TransactionsTest extends Contract {
    @Test
    void aCommitTakesEffectInAllItsQueuesAtOnce() {
        orders.send("in");
        Transaction tx = manager.begin();
        plain.send(orders.receive(tx).bodyText() + " and out", tx);
        assertThat(plain.peek(ZERO)).isEmpty();
        assertThat(orders.peek(ZERO)).isEmpty();

        tx.commit();
        restart(EmbeddedOptions.defaults());

        assertThat(tx.status()).isEqualTo(Transaction.Status.COMMITTED);
        assertThat(drain(plain)).containsExactly("in and out");
        assertThat(orders.info().count()).isZero();
    }

    @Test
    void anAbortPutsEachMessageBackInItsPlaceAndCountsTheDelivery() {
        numbers(4).forEach(orders::send);
        Transaction first = manager.begin();
        Transaction second = manager.begin();
        orders.receive(first);
        orders.receive(second);
        orders.receive(first);
        plain.send("dropped", first);

        first.abort();
        second.abortUnseen();

        assertThat(orders.browse().map(Message::deliveryCount)).containsExactly(2, 1, 2, 1);
        assertThat(drain(orders)).isEqualTo(numbers(4));
        assertThat(drain(plain)).isEmpty();
    }

    @Test
    void workThatThrowsIsAbortedAndItsExceptionPassedOn() {
        orders.send("kept");
        IOException failure = new IOException("no stock");

        assertThatThrownBy(() -> manager.inTransaction(tx -> {
                    plain.send(orders.receive(tx), tx);
                    plain.send("audit", Transaction.none());
                    throw failure;
                }))
                .isSameAs(failure);

        assertThat(drain(orders)).containsExactly("kept");
        assertThat(drain(plain)).containsExactly("audit");
    }

    @Test
    void oneRefusedSendAbortsItAll() {
        orders.send("kept");
        Transaction tx = manager.begin();
        plain.send(orders.receive(tx), tx);
        manager.queue("missing").send("x", tx);

        assertFails(ErrorCode.QUEUE_NOT_FOUND, tx::commit);

        assertThat(tx.status()).isEqualTo(Transaction.Status.ABORTED);
        assertThat(drain(orders)).containsExactly("kept");
        assertThat(drain(plain)).isEmpty();
    }

    @Test
    void aTransactionOfManyFramesIsStillAllOrNothing() {
        List<String> bodies = numbers(25_000);
        try (Transaction tx = manager.begin()) {
            bodies.forEach(body -> plain.send(body, tx));
            assertThat(plain.info().count()).isZero();
        }
        manager.inTransaction(tx -> bodies.forEach(body -> orders.send(body, tx)));
        try (Transaction tx = manager.begin()) {
            for (int taken = 0; taken < bodies.size(); ) {
                taken += orders.receiveBatch(5000, PATIENCE, tx).size();
            }
        }

        assertThat(drain(plain)).isEmpty();
        assertThat(drain(orders)).isEqualTo(bodies);
    }

    @Test
    void aRefusalOfWhatWentAheadIsReportedAtTheCommit() {
        Transaction tx = manager.begin();
        manager.queue("missing").send(new byte[600 << 10], tx);
        plain.send("behind it", tx);

        assertFails(ErrorCode.QUEUE_NOT_FOUND, tx::commit);
        assertThat(drain(plain)).isEmpty();
    }

    @Test
    void anEndedTransactionCannotBeUsed() {
        Transaction tx = manager.begin();
        tx.commit();
        tx.close();

        assertFails(ErrorCode.TRANSACTION_USAGE, () -> orders.send("x", tx));
        assertFails(ErrorCode.TRANSACTION_USAGE, () -> orders.receive(tx));
        assertFails(ErrorCode.TRANSACTION_USAGE, tx::commit);
        assertFails(ErrorCode.TRANSACTION_USAGE, tx::abort);
        assertFails(ErrorCode.TRANSACTION_USAGE, Transaction.none()::commit);
    }

    @Test
    void forgettingNestingOrBorrowingATransactionIsAnError() {
        MessageQueue foreign = connect().queue("orders");

        manager.inTransaction(tx -> {
            assertFails(ErrorCode.TRANSACTION_USAGE, () -> orders.send("x"));
            assertFails(ErrorCode.TRANSACTION_USAGE, () -> Caller.resultOf(orders.sendAsync("x")));
            assertFails(ErrorCode.TRANSACTION_USAGE, () -> orders.sendOnce("key", "x"));
            assertFails(ErrorCode.TRANSACTION_USAGE, () -> orders.receive(ZERO));
            assertFails(ErrorCode.TRANSACTION_USAGE, () -> manager.inTransaction(inner -> {}));
            assertFails(ErrorCode.TRANSACTION_USAGE, () -> foreign.send("x", tx));
        });

        assertThat(drain(orders)).isEmpty();
    }

    @Test
    void workThatBeginsItsOwnCommitIsToldTheTrueOutcome() {
        for (String body : numbers(20)) {
            CompletableFuture<Void> commit = manager.fromTransaction(tx -> {
                orders.send(body, tx);
                return tx.commitAsync();
            });
            Caller.resultOf(commit);
        }
        assertFails(
                ErrorCode.QUEUE_NOT_FOUND,
                () -> Caller.resultOf(manager.fromTransaction(tx -> {
                    manager.queue("missing").send("x", tx);
                    return tx.commitAsync();
                })));

        assertThat(drain(orders)).isEqualTo(numbers(20));
    }

    @Test
    void theSampleProgramRuns() throws InterruptedException {
        MessageQueue picks = manager.ensureQueue("picks");
        BlockingQueue<Order> shipped = new LinkedBlockingQueue<>();

        orders.send(new Order("A-1", 3));
        orders.send(new Order("A-2", 1));
        manager.inTransaction(tx -> picks.send(orders.receive(tx).body(Order.class), tx));
        try (Listener listener = orders.listen((message, tx) -> shipped.add(message.body(Order.class)))) {
            Caller<Boolean> main = Caller.run(listener::await);
            assertThat(shipped.take()).isEqualTo(new Order("A-2", 1));
            listener.close();
            main.result();
        }

        assertThat(picks.receive(Order.class)).isEqualTo(new Order("A-1", 3));
        assertThat(orders.info().count()).isZero();
    }

    @Test
    void aTaskThatAbortsBeforeTheCommitStopsIt() {
        try (Transaction tx = manager.begin()) {
            plain.send("never", tx);
            tx.beforeCommit(tx::abort);

            assertFails(ErrorCode.TRANSACTION_USAGE, tx::commit);
        }
        assertThat(plain).isEmpty();
    }
}
