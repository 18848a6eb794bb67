package io.lanner.embedded;

import static io.lanner.embedded.Checks.PATIENCE;
import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.drain;
import static io.lanner.embedded.Checks.numbers;
import static io.lanner.embedded.Checks.randomBytes;
import static io.lanner.embedded.Checks.texts;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SendAndReceiveTest extends Contract {
    @Test
    void messagesArriveOnceAndInOrderAcrossARestart() {
        numbers(20).forEach(plain::send);
        assertThat(plain.receive().bodyText()).isEqualTo("0");

        restart(EmbeddedOptions.defaults());

        assertThat(drain(plain)).isEqualTo(numbers(20).subList(1, 20));
    }

    @Test
    void anEmptyQueueTimesOut() {
        assertThat(plain.receive(ZERO)).isEmpty();
        assertThat(plain.receive(Duration.ofMillis(5))).isEmpty();
        assertThat(plain.peek(Duration.ofMillis(5))).isEmpty();
        assertThat(plain.receive(Order.class, ZERO)).isEmpty();
        assertFails(ErrorCode.INVALID_PARAMETER, () -> plain.receive(Duration.ofMillis(-1)));
    }

    @Test
    void aWaitingReceiveGetsALaterMessageHoweverLongItsTimeout() {
        Caller<Optional<Message>> receiver = Caller.start(() -> plain.receive(Duration.ofSeconds(Long.MAX_VALUE)))
                .waiting();

        MessageId id = connect().queue("plain").send("late");

        assertThat(receiver.result().orElseThrow().id()).isEqualTo(id);
    }

    @Test
    void aPeekWaitsAndLeavesTheMessageUnmarked() {
        Caller<Message> peeker = Caller.<Message>start(orders::peek).waiting();
        orders.send("seen");

        assertThat(peeker.result().bodyText()).isEqualTo("seen");
        assertThat(orders.receive().isRedelivered()).isFalse();
    }

    @Test
    void higherPrioritiesComeFirstExceptFromATransactionalQueue() {
        int sent = 0;
        for (int priority : new int[] {0, 7, 3, 7, 0}) {
            Message message = Message.builder()
                    .body(priority + "-" + sent++)
                    .priority(priority)
                    .build();
            plain.send(message);
            orders.send(message);
        }

        assertThat(plain.peek().priority()).isEqualTo(7);
        assertThat(drain(plain)).containsExactly("7-1", "7-3", "3-2", "0-0", "0-4");
        assertThat(orders.browse().map(Message::priority)).containsOnly(0);
        assertThat(drain(orders)).containsExactly("0-0", "7-1", "3-2", "7-3", "0-4");
    }

    @Test
    void anExpressMessageKeepsItsPlaceButNotAcrossARestart() {
        plain.send("first");
        plain.send(Message.builder().body("express").express(true).build());
        plain.send("last");
        assertThat(plain.browse().map(Message::isExpress)).containsExactly(false, true, false);

        restart(EmbeddedOptions.defaults());

        assertThat(drain(plain)).containsExactly("first", "last");
    }

    @Test
    void aTransactionalQueueRefusesExpressMessages() {
        assertFails(
                ErrorCode.TRANSACTION_USAGE,
                () -> orders.send(Message.builder().express(true).build()));
    }

    @Test
    void aBatchTakesWhatIsThereUpToItsSize() {
        numbers(5).forEach(orders::send);

        assertThat(texts(orders.receiveBatch(3, PATIENCE))).containsExactly("0", "1", "2");
        assertThat(texts(orders.receiveBatch(3, PATIENCE))).containsExactly("3", "4");
        assertFails(ErrorCode.INVALID_PARAMETER, () -> orders.receiveBatch(0, ZERO));
        assertFails(ErrorCode.INVALID_PARAMETER, () -> orders.receiveBatch(Limits.BATCH_MESSAGES + 1, ZERO));
    }

    @Test
    void aBatchOfMoreThanAFrameComesInSeveral() {
        byte[] body = randomBytes(Limits.INLINE_BODY_BYTES);
        for (int i = 0; i < 4; i++) {
            plain.send(body);
        }

        List<Message> received = new ArrayList<>();
        while (received.size() < 4) {
            received.addAll(plain.receiveBatch(4, PATIENCE));
        }

        assertThat(received).allMatch(message -> Arrays.equals(message.bodyBytes(), body));
    }

    @Test
    void browsingShowsEveryPageAndRemovesNothing() {
        manager.inTransaction(tx -> numbers(500).forEach(body -> plain.send(body, tx)));

        assertThat(plain.browse().map(Message::bodyText)).isEqualTo(numbers(500));
        assertThat(plain.info().count()).isEqualTo(500);
    }

    @Test
    void aMessageCanBeTakenByIdFromTheMiddle() {
        List<MessageId> ids = numbers(3).stream().map(orders::send).toList();
        MessageId wanted = MessageId.parse(ids.get(1).toString());

        assertThat(orders.peekById(wanted).map(Message::bodyText)).contains("1");
        try (Transaction tx = manager.begin()) {
            assertThat(orders.receiveById(wanted, tx)).isPresent();
            assertThat(orders.peekById(wanted)).isEmpty();
        }
        assertThat(orders.receiveById(wanted).map(Message::deliveryCount)).contains(2);
        assertThat(orders.receiveById(wanted)).isEmpty();
        assertThat(drain(orders)).containsExactly("0", "2");
    }

    @Test
    void competingReceiversAreServedInTheOrderTheyCame() {
        List<Caller<Message>> receivers = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            QueueManager client = i % 2 == 0 ? manager : connect();
            receivers.add(Caller.<Message>start(client.queue("plain")::receive).waiting());
            client.status(); // Answered only after the read has joined the line.
        }

        manager.inTransaction(tx -> numbers(6).forEach(body -> plain.send(body, tx)));

        assertThat(texts(receivers.stream().map(Caller::result).toList())).isEqualTo(numbers(6));
    }
}
