package io.lanner.cli.trial;

import io.lanner.Message;
import io.lanner.MessageBuilder;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Progress;
import io.lanner.core.Limits;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** One workload, from a sender to a receiver that checks that every message comes once, whole and in order. */
final class Measurement {
    record Result(long messages, long elapsedNs) {
        double perSecond() {
            return messages * 1e9 / elapsedNs;
        }
    }

    private static final Duration POLL = Duration.ofMillis(10);
    private static final Duration LOST_AFTER = Duration.ofSeconds(30);

    private final Workload workload;
    private final String path;
    private final int bodyBytes;
    private final CompletableFuture<Long> sent = new CompletableFuture<>();
    private final CompletableFuture<Void> failure = new CompletableFuture<>();

    /** The sending thread's own. */
    private long nextNumber;

    Measurement(Workload workload, String path, int bodyBytes) {
        this.workload = workload;
        this.path = path;
        this.bodyBytes = bodyBytes;
    }

    Result run(QueueManager sender, QueueManager receiver, Duration duration, Progress progress) {
        long startNs = System.nanoTime();
        new Thread(() -> send(sender, duration), "lanner-bench").start();
        try {
            return new Result(receive(receiver.queue(path), progress), System.nanoTime() - startNs);
        } catch (CompletionException e) {
            throw new Failure(
                    "the benchmark could not send: "
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage(),
                    e);
        } finally {
            failure.cancel(false);
        }
    }

    private void send(QueueManager manager, Duration duration) {
        MessageQueue queue = manager.queue(path);
        MessageBuilder builder = Message.builder().express(workload == Workload.EXPRESS);
        ByteBuffer body = ByteBuffer.allocate(bodyBytes);
        Supplier<Message> messages =
                () -> builder.body(body.putLong(0, nextNumber++).array()).build();
        long startNs = System.nanoTime();
        try {
            do {
                workload.sendSome(manager, queue, messages, failure);
            } while (System.nanoTime() - startNs < TimeUnit.NANOSECONDS.convert(duration) && !failure.isDone());
            sent.complete(nextNumber);
        } catch (RuntimeException | Error e) {
            failure.completeExceptionally(e);
        }
    }

    private long receive(MessageQueue queue, Progress progress) {
        long received = 0;
        long heardNs = System.nanoTime();
        while (received < sent.getNow(Long.MAX_VALUE)) {
            failure.getNow(null);
            List<Message> batch = queue.receiveBatch(Limits.BATCH_MESSAGES, POLL);
            for (Message message : batch) {
                check(message, received++);
            }
            progress.add(batch.size(), (long) batch.size() * bodyBytes);
            if (!batch.isEmpty()) {
                heardNs = System.nanoTime();
            } else if (System.nanoTime() - heardNs > LOST_AFTER.toNanos()) {
                throw new Failure("the benchmark failed: message " + received + " never arrived");
            }
        }
        if (queue.peek(Duration.ZERO).isPresent()) {
            throw new Failure("the benchmark failed: more messages arrived than were sent");
        }
        return received;
    }

    private void check(Message message, long expected) {
        byte[] body = message.bodyBytes();
        if (body.length != bodyBytes || ByteBuffer.wrap(body).getLong() != expected) {
            throw new Failure("the benchmark failed: message " + expected + " was lost, changed or overtaken");
        }
    }
}
