package io.lanner.embedded;

import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.numbers;
import static io.lanner.embedded.Checks.randomBytes;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InterruptsTest extends Contract {
    @Test
    void anInterruptEndsOneWaitKeepsItsFlagAndHarmsNobodyElse() {
        Callable<Boolean> cancelled = () -> {
            assertFails(ErrorCode.OPERATION_CANCELED, plain::receive);
            return Thread.currentThread().isInterrupted();
        };
        // The first to wait reads the connection for all, and the others sleep.
        Caller<Boolean> reader = Caller.start(cancelled).waiting();
        Caller<Boolean> sleeper = Caller.start(cancelled).waiting();
        Caller<Message> bystander = Caller.<Message>start(plain::receive).waiting();

        sleeper.interrupt();
        assertThat(sleeper.result()).isTrue();
        reader.interrupt();
        assertThat(reader.result()).isTrue();
        connect().queue("plain").send("for the bystander");

        assertThat(bystander.result().isRedelivered()).isFalse();
    }

    @Test
    void anInterruptedThreadStillSendsAndCommits() {
        byte[] large = randomBytes(2 << 20);

        boolean flagKept = Caller.start(() -> {
                    Thread.currentThread().interrupt();
                    orders.send(large);
                    manager.inTransaction(
                            tx -> plain.send(orders.receive(ZERO, tx).orElseThrow(), tx));
                    return Thread.currentThread().isInterrupted();
                })
                .result();

        assertThat(flagKept).isTrue();
        assertThat(Arrays.mismatch(plain.receive(byte[].class), large)).isEqualTo(-1);
    }

    @Test
    void anInterruptedThreadIsNeverToldThatAFullQueueIsEmpty() {
        manager.inTransaction(tx -> numbers(200).forEach(body -> plain.send(body, tx)));

        List<String> received = Caller.start(() -> {
                    Thread.currentThread().interrupt();
                    assertThat(plain.browse().count()).isEqualTo(200);
                    return Stream.generate(
                                    () -> plain.receive(String.class, ZERO).orElseThrow())
                            .limit(200)
                            .toList();
                })
                .result();

        assertThat(received).isEqualTo(numbers(200));
    }

    @Test
    void interruptsThatRaceWithDeliveriesLoseNothing() {
        Caller<List<String>> receiver = Caller.start(() -> {
            List<String> received = new ArrayList<>();
            while (received.size() < 300) {
                try {
                    received.add(orders.receive(String.class));
                } catch (MessageQueueException e) {
                    assertThat(e.code()).isEqualTo(ErrorCode.OPERATION_CANCELED);
                }
                Thread.interrupted();
            }
            return received;
        });

        for (String body : numbers(300)) {
            receiver.interrupt();
            orders.send(body);
        }

        assertThat(receiver.result()).isEqualTo(numbers(300));
    }
}
