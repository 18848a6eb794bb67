package io.lanner.embedded;

import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.drain;
import static io.lanner.embedded.Checks.numbers;
import static io.lanner.embedded.Checks.randomBytes;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class AsyncSendsTest extends Contract {
    @Test
    void manyWindowsOfSendsArriveInOrderUnderTheirIds() {
        List<String> bodies = numbers(3 * Limits.PENDING_CALLS);

        List<CompletableFuture<MessageId>> sends =
                bodies.stream().map(orders::sendAsync).toList();

        assertThat(sends.stream().map(Caller::resultOf).toList())
                .isEqualTo(orders.browse().map(Message::id).toList());
        assertThat(drain(orders)).isEqualTo(bodies);
    }

    @Test
    void aRefusalDoesNotStopTheNextSend() {
        CompletableFuture<MessageId> before = plain.sendAsync("before");
        CompletableFuture<MessageId> refused = manager.queue("missing").sendAsync("refused");
        CompletableFuture<MessageId> after = plain.sendAsync("after");

        assertFails(ErrorCode.QUEUE_NOT_FOUND, () -> Caller.resultOf(refused));
        assertThat(List.of(Caller.resultOf(before), Caller.resultOf(after)))
                .isEqualTo(plain.browse().map(Message::id).toList());
    }

    @Test
    void sendsOfEveryKindKeepTheOrderOfTheirCalls() {
        List<CompletableFuture<MessageId>> sends = List.of(
                plain.sendAsync("small"),
                plain.sendAsync(randomBytes(Limits.INLINE_BODY_BYTES + 1)),
                plain.sendAsync(Message.builder().express(true).build()),
                plain.sendAsync("gathered"),
                CompletableFuture.completedFuture(plain.send("blocking")));

        assertThat(sends.stream().map(Caller::resultOf).toList())
                .isEqualTo(plain.browse().map(Message::id).toList());
    }

    @Test
    void aCallbackMayMakeCallsOfItsOwn() {
        CompletableFuture<MessageId> chain = plain.sendAsync("0");
        for (String body : numbers(10).subList(1, 10)) {
            chain = chain.thenApply(id -> orders.send(body)).thenCompose(id -> plain.sendAsync(body));
        }

        Caller.resultOf(chain);

        assertThat(drain(plain)).isEqualTo(numbers(10));
    }

    @Test
    void sendsCompleteWhileAnotherThreadWaitsToReceive() {
        Caller<Message> receiver = Caller.<Message>start(orders::receive).waiting();

        numbers(100).stream().map(plain::sendAsync).toList().forEach(Caller::resultOf);
        Caller.resultOf(orders.sendAsync("at last"));

        assertThat(receiver.result().bodyText()).isEqualTo("at last");
    }
}
