package io.lanner.embedded;

import static io.lanner.embedded.Checks.PATIENCE;
import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.numbers;
import static io.lanner.embedded.Checks.randomBytes;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.Message;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

class AsyncReadsTest extends Contract {
    @Test
    void everyWaitingPeekSeesAMessageAndOneReceiveTakesIt() {
        List<CompletableFuture<Message>> peeks = List.of(orders.peekAsync(), orders.peekAsync());
        CompletableFuture<Message> first = orders.receiveAsync();
        CompletableFuture<Optional<Message>> second = orders.receiveAsync(Duration.ofMillis(200));
        byte[] large = randomBytes(2 << 20);

        MessageId id = plain.sendAsync("a send does not wait behind the reads").join();
        orders.send("small");

        assertThat(peeks).allMatch(peek -> peek.join().bodyText().equals("small"));
        assertThat(first.join().bodyText()).isEqualTo("small");
        assertThat(second.join()).isEmpty();
        orders.send(large);
        assertThat(orders.receiveAsync().join().bodyBytes()).isEqualTo(large);
        assertThat(plain.peek().id()).isEqualTo(id);
    }

    @Test
    void aCancelThatRacesWithAMessageNeverLosesItNorCountsADelivery() {
        List<String> taken = new ArrayList<>();
        for (String number : numbers(300)) {
            CompletableFuture<Message> read = plain.receiveAsync();
            plain.send(Message.builder().body(number).express(true).build());
            boolean ended = taken.size() % 2 == 0
                    ? read.cancel(false)
                    : read.completeExceptionally(new IOException("given up"));
            Message message = ended ? plain.receive() : read.join();
            assertThat(message.deliveryCount()).isEqualTo(1);
            taken.add(message.bodyText());
        }

        assertThat(taken).isEqualTo(numbers(300));
    }

    @Test
    void aTimeoutOnTheFutureEndsTheReadAndClosingEndsTheRest() {
        CompletableFuture<Message> timed = plain.receiveAsync().orTimeout(1, TimeUnit.MILLISECONDS);
        CompletableFuture<Message> waiting = orders.receiveAsync();
        assertThatThrownBy(timed::join).hasCauseInstanceOf(TimeoutException.class);

        plain.send("kept");
        assertThat(plain.receive(PATIENCE)).isPresent();
        manager.close();

        assertThatThrownBy(waiting::join).cause().hasFieldOrPropertyWithValue("code", ErrorCode.OPERATION_CANCELED);
    }

    @Test
    void manyRequestsShareOneResponseQueueAndEachGetsItsOwnReply() {
        List<CompletableFuture<Optional<Message>>> replies = numbers(200).stream()
                .map(number -> orders.requestAsync(number, plain, PATIENCE))
                .toList();
        List<Message> requests = new ArrayList<>(orders.receiveBatch(200, ZERO));
        Collections.reverse(requests);
        requests.forEach(request -> manager.reply(request, "re " + request.bodyText()));

        assertThat(replies)
                .extracting(reply -> reply.join().orElseThrow().bodyText())
                .isEqualTo(numbers(200).stream().map("re "::concat).toList());
        assertThat(orders.request("unanswered", plain, Duration.ofMillis(5))).isEmpty();
        plain.send("no response queue");
        assertFails(ErrorCode.INSUFFICIENT_PROPERTIES, () -> manager.reply(plain.receive(), "x"));
    }
}
