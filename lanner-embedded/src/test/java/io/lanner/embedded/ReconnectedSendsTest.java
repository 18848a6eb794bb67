package io.lanner.embedded;

import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.drain;
import static io.lanner.embedded.Checks.eventually;
import static io.lanner.embedded.Checks.numbers;
import static io.lanner.embedded.Checks.randomBytes;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import io.lanner.core.MessageQueueException.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReconnectedSendsTest extends Proxied {
    @ParameterizedTest
    @EnumSource
    void aCommitWhoseReplyIsLostGivesNoSecondCopy(Break kind) {
        proxy.line().replies.hold();
        Caller<MessageId> sender = Caller.start(() -> orders.send("once"));
        proxy.line().replies.awaitHeld();

        cause(kind);

        assertThat(List.of(sender.result()))
                .isEqualTo(orders.browse().map(Message::id).toList());
    }

    @ParameterizedTest
    @EnumSource
    void aPurgeWhoseReplyIsLostIsNotDoneAgain(Break kind) {
        numbers(2).forEach(orders::send);
        proxy.line().replies.hold();
        Caller<Long> purger = Caller.start(orders::purge);
        proxy.line().replies.awaitHeld();
        direct.queue("orders").send("later");

        cause(kind);

        assertThat(purger.result()).isEqualTo(2);
        assertThat(drain(orders)).containsExactly("later");
    }

    @Test
    void aDelayedCommitFromAnOldConnectionChangesNothing() throws IOException {
        Proxy.Line old = proxy.line();
        old.requests.hold();
        Caller<Boolean> first = Caller.run(() -> manager.inTransaction(tx -> orders.send("first", tx)));
        old.requests.awaitHeld();
        old.cutClient();
        first.result();

        try (Transaction second = manager.begin()) {
            orders.send(new byte[600 << 10], second);
            orders.send("second", second); // Sends the first part ahead.
            old.requests.release();
            manager.status();
        }

        assertThat(drain(orders)).containsExactly("first");
    }

    @ParameterizedTest
    @EnumSource
    void pipelinedSendsArriveOnceInOrderAndARefusalStaysOne(Break kind) {
        proxy.line().replies.hold();
        proxy.line().requests.holdAfter(50_000);
        CompletableFuture<MessageId> refused = manager.queue("late").sendAsync("refused");
        List<CompletableFuture<MessageId>> sends =
                numbers(3000).stream().map(orders::sendAsync).toList();
        proxy.line().requests.awaitHeld();
        eventually(() -> stored("orders").count() > 0);
        direct.createQueue("late");

        cause(kind);

        sends.forEach(Caller::resultOf);
        assertFails(ErrorCode.QUEUE_NOT_FOUND, () -> Caller.resultOf(refused));
        assertThat(stored("late").count()).isZero();
        assertThat(drain(orders)).isEqualTo(numbers(3000));
    }

    @ParameterizedTest
    @EnumSource
    void aLargeBodyThatIsCutOffIsNotDoneAndCanBeSentAgain(Break kind) {
        byte[] body = randomBytes(3 << 20);
        proxy.line().requests.holdAfter(1 << 20);
        Caller<MessageId> sender = Caller.start(() -> orders.send(body));
        proxy.line().requests.awaitHeld();

        cause(kind);

        assertFails(ErrorCode.TRANSACTION_ABORTED, sender::result);
        orders.send(body);
        assertThat(Arrays.mismatch(orders.receive(byte[].class), body)).isEqualTo(-1);
        assertThat(orders.info().count()).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void aTransactionThatLostWhatWentAheadCommitsNothing(Break kind) {
        Transaction tx = manager.begin();
        orders.send(new byte[600 << 10], tx);
        orders.send("behind it", tx);

        cause(kind);

        assertFails(ErrorCode.TRANSACTION_ABORTED, tx::commit);
        assertThat(orders.info().count()).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anExpressSendIsNotRepeatedAcrossARestart(boolean inTransaction) {
        Message express = Message.builder().express(true).build();
        proxy.line().replies.hold();
        Caller<MessageId> sender = Caller.start(
                () -> inTransaction ? manager.fromTransaction(tx -> plain.send(express, tx)) : plain.send(express));
        proxy.line().replies.awaitHeld();

        cause(Break.RESTART);

        assertFails(ErrorCode.SERVICE_NOT_AVAILABLE, Outcome.UNKNOWN, sender::result);
    }

    @Test
    void aSendThatLeftIsUnknownAndOneThatNeverLeftIsNotDone() throws IOException {
        try (QueueManager impatient = connect(ZERO)) {
            MessageQueue queue = impatient.queue("orders");
            Transaction tx = impatient.begin();
            queue.send("left", tx);
            proxy.line().replies.hold();
            Caller<Boolean> committer = Caller.run(tx::commit);
            proxy.line().replies.awaitHeld();

            proxy.leadTo(null);
            proxy.line().cut();

            assertFails(ErrorCode.SERVICE_NOT_AVAILABLE, Outcome.UNKNOWN, committer::result);
            assertThat(tx.status()).isEqualTo(Transaction.Status.UNKNOWN);
            assertFails(ErrorCode.SERVICE_NOT_AVAILABLE, Outcome.NOT_DONE, () -> queue.send("never left"));
            reveal();
            queue.send("afresh");
            assertThat(drain(queue)).containsExactly("left", "afresh");
        }
    }

    @Test
    void aClientOfTheDirectoryFollowsARestartToItsNewPort() {
        try (QueueManager local = QueueManager.connect(data)) {
            local.queue("orders").send("before");
            cause(Break.RESTART);
            local.queue("orders").send("after");
        }

        assertThat(drain(orders)).containsExactly("before", "after");
    }

    @Test
    void movingMessagesThroughManyCutsLosesAndRepeatsNothing() {
        List<String> bodies = numbers(600);
        Caller<Boolean> sender = Caller.run(() -> bodies.forEach(orders::send));
        AtomicInteger moved = new AtomicInteger();
        Callable<Boolean> move = () -> {
            while (moved.get() < bodies.size()) {
                try {
                    moved.addAndGet(manager.fromTransaction(tx -> {
                        List<Message> batch = orders.receiveBatch(2, Duration.ofMillis(10), tx);
                        batch.forEach(message -> plain.send(message, tx));
                        return batch.size();
                    }));
                } catch (MessageQueueException e) {
                    assertThat(e.code()).isEqualTo(ErrorCode.TRANSACTION_ABORTED);
                }
            }
            return true;
        };
        List<Caller<Boolean>> movers = List.of(Caller.start(move), Caller.start(move), Caller.start(move));

        for (int step : IntStream.range(1, 30).toArray()) {
            eventually(() -> moved.get() >= 20 * step);
            proxy.line().cut();
        }

        sender.result();
        movers.forEach(Caller::result);
        assertThat(drain(plain)).containsExactlyInAnyOrderElementsOf(bodies);
    }
}
