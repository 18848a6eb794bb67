package io.lanner.benchmarks.link;

import io.lanner.Listener;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.core.QueueOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Lanner's Java API, with a {@link QueueManager} of its own. */
public class LannerLink implements Link {
    private final QueueManager manager;
    private final boolean transactional;
    private final String machine;
    private final Map<String, MessageQueue> queues = new HashMap<>();
    private @Nullable Transaction transaction;
    private volatile @Nullable Throwable expressFailure;

    /** Takes the manager over, and closes it with the link. */
    public LannerLink(QueueManager manager, Mode mode) {
        this(manager, mode, "");
    }

    /** With a machine's name, the queues are that machine's, and exist already. */
    LannerLink(QueueManager manager, Mode mode, String machine) {
        this.machine = machine;
        this.manager = manager;
        this.transactional = mode == Mode.TRANSACTED;
    }

    static Link connect(Path dataDirectory, Mode mode) {
        return new LannerLink(QueueManager.connect(dataDirectory), mode);
    }

    @Override
    public void prepareToSend(String queue) {
        if (!machine.isEmpty()) {
            queues.put(queue, manager.queue(machine + "/private$/" + queue));
        }
        // A queue is transactional or not for life, so each kind has its own names.
        queues.computeIfAbsent(
                queue,
                name -> transactional
                        ? manager.ensureQueue("transactional-" + name, QueueOptions.transactional())
                        : manager.ensureQueue(name));
    }

    @Override
    public void prepareToReceive(String queue) {
        prepareToSend(queue);
    }

    public MessageQueue queue(String name) {
        return Objects.requireNonNull(queues.get(name), "the queue was not prepared");
    }

    @Override
    public void sendSync(String queue, byte[] body) throws IOException {
        queue(queue).send(body);
    }

    @Override
    public void sendAsync(String queue, byte[] body, Confirmation confirmation) {
        CompletableFuture<?> unused = queue(queue).sendAsync(messageOf(body)).whenComplete((id, failure) -> {
            if (failure == null) {
                confirmation.onConfirmed();
            } else {
                confirmation.onFailed(failure);
            }
        });
    }

    @Override
    public void sendExpress(String queue, byte[] body) {
        checkExpressSends();
        Message message = Message.builder().body(body).express(true).build();
        CompletableFuture<?> unused = queue(queue).sendAsync(message).whenComplete((id, failure) -> {
            if (failure != null) {
                expressFailure = failure;
            }
        });
    }

    @Override
    public void sendInTransaction(String queue, byte[] body) throws Exception {
        queue(queue).send(body, transaction());
    }

    @Override
    public int receive(String queue, int max, long timeoutMs, Consumer<byte[]> reader) throws Exception {
        Duration timeout = Duration.ofMillis(timeoutMs);
        if (transactional && max == 1) {
            Optional<Message> message = queue(queue).receive(timeout, transaction());
            message.ifPresent(one -> reader.accept(one.bodyBytes()));
            return message.isPresent() ? 1 : 0;
        }
        List<Message> batch = transactional
                ? queue(queue).receiveBatch(max, timeout, transaction())
                : queue(queue).receiveBatch(max, timeout);
        for (Message message : batch) {
            reader.accept(message.bodyBytes());
        }
        return batch.size();
    }

    @Override
    public void commit() throws Exception {
        transaction().commit();
        transaction = null;
    }

    @Override
    public void relay(String from, String to, int count, UnaryOperator<byte[]> change) throws Exception {
        MessageQueue target = queue(to);
        AtomicInteger left = new AtomicInteger(count);
        CompletableFuture<Void> done = new CompletableFuture<>();
        Listener listener = queue(from).listen((message, transaction) -> {
            try {
                target.send(change.apply(message.bodyBytes()), transaction);
            } catch (IllegalStateException wrongMessage) {
                done.completeExceptionally(wrongMessage);
            }
            if (left.decrementAndGet() == 0) {
                done.complete(null);
            }
        });
        try (listener) {
            done.get(LOST_AFTER_MS, TimeUnit.MILLISECONDS);
        }
    }

    @Override
    public void close() throws Exception {
        manager.close();
        checkExpressSends();
    }

    /** What a pipelined send sends. */
    Object messageOf(byte[] body) {
        return body;
    }

    Transaction transaction() throws Exception {
        if (transaction == null) {
            transaction = manager.begin();
        }
        return transaction;
    }

    private void checkExpressSends() {
        Throwable failure = expressFailure;
        if (failure != null) {
            throw new IllegalStateException("an express send failed", failure);
        }
    }
}
