package io.lanner.embedded;

import static io.lanner.embedded.Checks.PATIENCE;
import static io.lanner.embedded.Checks.randomBytes;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.Transaction;
import io.lanner.core.MessageId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManyThreadsTest extends Contract {
    private static final int SENDERS = 6;
    private static final int SENDS = 200;

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void threadsThatShareAManagerLoseNothingAndKeepTheirOrder(long seed) {
        List<Caller<Boolean>> senders = IntStream.range(0, SENDERS)
                .mapToObj(sender -> Caller.run(() -> send(sender, new SplittableRandom(seed * SENDERS + sender))))
                .toList();
        Caller<Boolean> relay = Caller.run(() -> relay(new SplittableRandom(-seed)));

        int[] next = new int[SENDERS];
        for (int i = 0; i < SENDERS * SENDS; i++) {
            Message message = plain.receive(PATIENCE).orElseThrow();
            assertThat(message.appSpecific()).isEqualTo(next[message.bodyType()]++);
            assertThat(Arrays.mismatch(message.bodyBytes(), randomBytes(Integer.parseInt(message.label()))))
                    .isEqualTo(-1);
            message.releaseBody();
        }

        senders.forEach(Caller::result);
        relay.result();
        assertThat(manager.status().messages()).isZero();
    }

    private void send(int sender, SplittableRandom random) {
        List<CompletableFuture<MessageId>> pending = new ArrayList<>();
        for (int i = 0; i < SENDS; i++) {
            int size = random.nextInt(random.nextInt(50) == 0 ? 2 << 20 : 2000);
            Message message = Message.builder()
                    .body(randomBytes(size))
                    .label(Integer.toString(size))
                    .bodyType(sender)
                    .appSpecific(i)
                    .build();
            switch (random.nextInt(8)) {
                case 0 -> orders.send(message);
                case 1 -> orders.sendOnce(sender + "-" + i, message);
                case 2 -> manager.inTransaction(tx -> orders.send(message, tx));
                default -> pending.add(orders.sendAsync(message));
            }
        }
        pending.forEach(Caller::resultOf);
    }

    private void relay(SplittableRandom random) {
        for (int moved = 0; moved < SENDERS * SENDS; ) {
            try (Transaction tx = manager.begin()) {
                List<Message> batch = orders.receiveBatch(1 + random.nextInt(20), PATIENCE, tx);
                for (Message message : batch) {
                    plain.send(message, tx);
                    message.releaseBody();
                }
                if (random.nextInt(5) > 0) {
                    tx.commit();
                    moved += batch.size();
                }
            }
        }
    }
}
