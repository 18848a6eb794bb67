package io.lanner.embedded;

import static io.lanner.embedded.Checks.PATIENCE;
import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.drain;
import static io.lanner.embedded.Checks.eventually;
import static io.lanner.embedded.Checks.numbers;
import static io.lanner.embedded.Checks.randomBytes;
import static io.lanner.embedded.Checks.texts;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.core.ErrorCode;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReconnectedReceivesTest extends Proxied {
    @ParameterizedTest
    @EnumSource
    void aWaitingReceiveGoesOnWaiting(Break kind) {
        Caller<Message> receiver = Caller.<Message>start(orders::receive).waiting();

        cause(kind);
        direct.queue("orders").send("after");

        assertThat(receiver.result().bodyText()).isEqualTo("after");
    }

    @ParameterizedTest
    @EnumSource
    void aDeliveryThatIsLostComesAgainMarked(Break kind) {
        numbers(2).forEach(orders::send);
        proxy.line().replies.hold();
        Caller<Message> receiver = Caller.start(orders::receive);
        proxy.line().replies.awaitHeld();

        cause(kind);

        assertThat(receiver.result().isRedelivered()).isTrue();
        assertThat(drain(orders)).containsExactly("1");
    }

    @ParameterizedTest
    @EnumSource
    void aTransactionCommitsIfItsMessageIsStillFree(Break kind) {
        orders.send("moved");

        manager.inTransaction(tx -> {
            plain.send(orders.receive(tx), tx);
            cause(kind);
        });

        assertThat(drain(plain)).containsExactly("moved");
        assertThat(drain(orders)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aTransactionAbortsIfAnotherHasTakenItsMessage(Break kind) {
        orders.send("contested");
        Transaction tx = manager.begin();
        plain.send(orders.receive(tx), tx);

        cause(kind);
        direct.queue("orders").receive();

        assertFails(ErrorCode.TRANSACTION_ABORTED, tx::commit);
        assertThat(drain(plain)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aTransactionNeverReceivesOneMessageTwice(Break kind) {
        orders.send("only");
        Transaction tx = manager.begin();
        orders.receive(tx);

        cause(kind);

        assertFails(ErrorCode.TRANSACTION_ABORTED, () -> orders.receive(tx));
        assertThat(drain(orders)).containsExactly("only");
    }

    @ParameterizedTest
    @EnumSource
    void aBreakBeforeATransactionDoesNotAbortIt(Break kind) {
        numbers(2).forEach(orders::send);
        cause(kind);

        List<Message> both = manager.fromTransaction(tx -> List.of(orders.receive(tx), orders.receive(tx)));

        assertThat(texts(both)).isEqualTo(numbers(2));
    }

    @Test
    void aLateAbortLeavesAnotherTransactionsLockAlone() {
        orders.send("contested");
        Transaction stale = manager.begin();
        orders.receive(stale);
        cause(Break.LOST_CONNECTION);
        Transaction fresh = manager.begin();
        orders.receive(fresh);

        stale.abort();

        assertThat(stored("orders").locked()).isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource
    void aLargeBodyThatIsCutOffIsFetchedWhole(Break kind) {
        byte[] body = randomBytes(3 << 20);
        orders.send(body);
        proxy.line().replies.holdAfter(1 << 20);
        Caller<byte[]> receiver = Caller.start(() -> orders.receive(byte[].class));
        proxy.line().replies.awaitHeld();

        cause(kind);

        assertThat(Arrays.mismatch(receiver.result(), body)).isEqualTo(-1);
        assertThat(orders.info().count()).isZero();
    }

    @Test
    void aReceiverWhoseLargeBodyIsTakenMeanwhileGetsTheNextMessage() {
        orders.send(randomBytes(3 << 20));
        orders.send("next");
        proxy.line().replies.holdAfter(1 << 20);
        Caller<Message> receiver = Caller.start(orders::receive);
        proxy.line().replies.awaitHeld();

        proxy.leadTo(null);
        proxy.line().cut();
        eventually(() -> stored("orders").locked() == 0);
        direct.queue("orders").receive().releaseBody();
        reveal();

        assertThat(receiver.result().bodyText()).isEqualTo("next");
    }

    @ParameterizedTest
    @EnumSource
    void aListenerCommitsEachMessageOnce(Break kind) throws InterruptedException {
        CountDownLatch handling = new CountDownLatch(1);
        CountDownLatch broken = new CountDownLatch(1);
        numbers(3).forEach(orders::send);
        orders.listen((message, tx) -> {
            plain.send(message, tx);
            handling.countDown();
            broken.await();
        });

        handling.await();
        cause(kind);
        broken.countDown();
        eventually(() -> stored("orders").count() == 0);

        assertThat(drain(plain)).isEqualTo(numbers(3));
    }

    @Test
    void aListenerOutlastsTheReconnectTimeout() throws IOException {
        try (QueueManager impatient = connect(ZERO)) {
            impatient
                    .queue("orders")
                    .listen((message, tx) -> impatient.queue("plain").send(message, tx));
            stopHost();
            eventually(() -> proxy.turnedAway() > 0);
            startHost();

            direct.queue("orders").send("after");

            assertThat(direct.queue("plain").receive(String.class, PATIENCE)).contains("after");
        }
    }

    @Test
    void anOutageHoldsUpNeitherAnInterruptNorAnAbortNorAClose() throws IOException {
        QueueManager patient = connect(Duration.ofDays(1));
        orders.send("held");
        Transaction tx = patient.begin();
        patient.queue("orders").receive(tx);
        patient.queue("orders").listen((message, ignored) -> {});
        Caller<Message> receiver =
                Caller.<Message>start(patient.queue("plain")::receive).waiting();
        stopHost();
        eventually(() -> proxy.turnedAway() > 0);

        receiver.interrupt();

        assertFails(ErrorCode.OPERATION_CANCELED, receiver::result);
        assertThat(Caller.run(tx::abort).result()).isTrue();
        assertThat(Caller.run(patient::close).result()).isTrue();
    }
}
