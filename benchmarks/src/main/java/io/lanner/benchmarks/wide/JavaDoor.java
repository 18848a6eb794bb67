package io.lanner.benchmarks.wide;

import io.lanner.Message;
import io.lanner.MessageBuilder;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.benchmarks.load.Backlog;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The Java API, over TCP or embedded. */
record JavaDoor(QueueManager manager) implements Door.WithAdministration {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final int BATCH = 1000;

    @Override
    public void sendOne(String queue, byte[] body) {
        manager.queue(queue).send(body);
    }

    @Override
    public void sendAll(String queue, Texts texts, int count, Duration delay) {
        fill(queue, count, number -> Message.builder().body(texts.body(number)).delay(delay));
    }

    void fill(String queue, int count, IntFunction<MessageBuilder> message) {
        Backlog.fill(
                manager.queue(queue), count, number -> message.apply(number).build());
    }

    @Override
    public void sendTogether(String queue, Texts texts, int count) {
        MessageQueue target = manager.queue(queue);
        manager.inTransaction(transaction ->
                IntStream.range(0, count).forEach(number -> target.send(texts.body(number), transaction)));
    }

    @Override
    public void browse(String queue, Consumer<byte[]> reader) {
        manager.queue(queue).browse().forEach(message -> reader.accept(message.bodyBytes()));
    }

    @Override
    public void receiveAll(String queue, int count, Consumer<byte[]> reader) {
        MessageQueue source = manager.queue(queue);
        for (int left = count, got = 1; left > 0 && got > 0; left -= got) {
            List<Message> batch = source.receiveBatch(Math.min(left, BATCH), PATIENCE);
            for (Message message : batch) {
                reader.accept(message.bodyBytes());
                message.releaseBody();
            }
            got = batch.size();
        }
    }

    @Override
    public byte[] receiveByCorrelationId(String queue, String correlationId) {
        return manager.queue(queue)
                .receiveByCorrelationId(correlationId)
                .orElseThrow()
                .bodyBytes();
    }

    @Override
    public void relay(String from, String to, int count) {
        MessageQueue source = manager.queue(from);
        MessageQueue target = manager.queue(to);
        for (int i = 0; i < count; i++) {
            manager.inTransaction(
                    transaction -> target.send(source.receive(transaction).bodyBytes(), transaction));
        }
    }

    @Override
    public void moveMarked(String from, String to, int count) {
        manager.queue(from)
                .moveAll(
                        manager.queue(to),
                        message -> MARKED.equals(message.headers().get(MARK)));
    }

    @Override
    public void createAndDelete() {
        manager.deleteQueue(manager.createQueue("brief").path());
    }

    @Override
    public void moveAll(String from, String to) {
        manager.queue(from).moveAll(manager.queue(to));
    }

    @Override
    public void purge(String queue) {
        manager.queue(queue).purge();
    }

    @Override
    public int countQueues() {
        return manager.queues().size();
    }
}
