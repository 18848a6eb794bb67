package io.lanner.embedded;

import static io.lanner.embedded.Checks.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.client.Session;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnansweredSendsTest extends Proxied {
    @ParameterizedTest
    @ValueSource(ints = {0, 1 << 20})
    void aSenderWaitsOnceTooMuchIsUnanswered(int size) throws IOException {
        int window = size == 0 ? Limits.PENDING_CALLS : Limits.PENDING_BYTES / size;
        Message message = Message.builder().body(new byte[size]).build();
        List<CompletableFuture<MessageId>> sends = Collections.synchronizedList(new ArrayList<>());
        proxy.line().replies.hold();

        Caller<Boolean> sender = Caller.run(
                        () -> IntStream.rangeClosed(0, window).forEach(i -> sends.add(orders.sendAsync(message))))
                .waiting();

        assertThat(sends.size()).isEqualTo(window);
        proxy.line().replies.release();
        sender.result();
        sends.forEach(Caller::resultOf);
        assertThat(stored("orders").count()).isEqualTo(window + 1);
    }

    @Test
    void aSlowCallbackSlowsTheSenderDown() throws IOException {
        CompletableFuture<Boolean> goOn = new CompletableFuture<>();
        proxy.line().replies.hold();
        CompletableFuture<Boolean> slow = orders.sendAsync("first").thenApply(id -> goOn.join());
        proxy.line().replies.release();

        Caller<List<CompletableFuture<MessageId>>> sender =
                Caller.start(() -> numbers(4 * Limits.PENDING_CALLS).stream()
                        .map(orders::sendAsync)
                        .toList());
        try {
            sender.parkedIn(Session.class, "awaitCallbacks");
        } finally {
            goOn.complete(true);
        }

        sender.result().forEach(Caller::resultOf);
        assertThat(slow).isCompleted();
    }

    @Test
    void aSecondCloseWaitsForThemAsTheFirstDoes() throws IOException {
        proxy.line().requests.hold();
        CompletableFuture<MessageId> send = orders.sendAsync("pending");

        Caller<Boolean> first = Caller.run(manager::close).waiting();
        Caller<Boolean> second = Caller.run(manager::close).waiting();
        proxy.line().requests.release();

        second.result();
        assertThat(send).isCompleted();
        first.result();
    }
}
