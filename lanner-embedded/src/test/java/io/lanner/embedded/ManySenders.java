package io.lanner.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.core.MachineInfo;
import io.lanner.core.QueueOptions;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * For {@code torture/many-senders}: {@code ManySenders RECEIVER_DIRECTORY SCRATCH COUNT}. Every sender is a whole queue
 * manager in this JVM. Each builds up a backlog, and then all let go at once.
 */
public final class ManySenders {
    private static final int MESSAGES = 1000;
    private static final int LARGE_EVERY = 250;

    private ManySenders() {}

    public static void main(String[] arguments) {
        int count = Integer.parseInt(arguments[2]);
        List<QueueManager> senders = new ArrayList<>();
        try (QueueManager receiver = QueueManager.connect(Path.of(arguments[0]))) {
            MessageQueue sales = receiver.createQueue("sales", QueueOptions.transactional());
            String path = receiver.status().name() + "/private$/sales";
            for (int sender = 0; sender < count; sender++) {
                senders.add(Embedded.open(
                        Path.of(arguments[1], "till-" + sender),
                        EmbeddedOptions.defaults().withoutListener()));
                senders.get(sender).machines().join(receiver.machines().invite(), "till-" + sender);
                fill(senders.get(sender), sender, path);
            }
            long startNs = System.nanoTime();
            senders.forEach(sender -> sender.outgoing().resume(path));
            check(sales, count);
            long linked = receiver.machines().list().stream()
                    .filter(MachineInfo::connected)
                    .count();
            System.out.printf(
                    "%d messages from %d senders arrived once and in order in %.0f s, over %d links%n",
                    count * MESSAGES, count, (System.nanoTime() - startNs) / 1e9, linked);
        }
        Runtime.getRuntime().halt(0);
    }

    private static void fill(QueueManager manager, int sender, String path) {
        MessageQueue sales = manager.queue(path);
        sales.checkDestination();
        manager.outgoing().pause(path);
        try (Transaction batch = manager.beginBatch()) {
            for (int number = 0; number < MESSAGES; number++) {
                int bytes = number % LARGE_EVERY == 0 ? 1_000_000 : 1024;
                sales.send(
                        ByteBuffer.allocate(bytes).putInt(sender).putInt(number).array(), batch);
            }
            batch.commit();
        }
    }

    private static void check(MessageQueue sales, int count) {
        int[] next = new int[count];
        for (int left = count * MESSAGES; left > 0; ) {
            List<Message> batch = sales.receiveBatch(1000, Duration.ofMinutes(2));
            assertThat(batch).as("the last %d messages", left).isNotEmpty();
            for (Message message : batch) {
                ByteBuffer body = ByteBuffer.wrap(message.bodyBytes());
                assertThat(body.getInt(Integer.BYTES)).isEqualTo(next[body.getInt(0)]++);
            }
            left -= batch.size();
        }
        assertThat(sales.receive(Duration.ofSeconds(1))).isEmpty();
    }
}
