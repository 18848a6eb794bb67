package io.lanner.spring;

import io.lanner.Listener;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.Transaction;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** One {@link LannerListener} method, and the {@link Listener} that calls it. One thread at a time starts and stops it; any may ask. */
final class BeanListener {
    /** Told of each call on the listener's thread, once its transaction has ended. */
    interface Observer {
        void onDelivery(int messages, long elapsedNs, boolean committed);
    }

    private final String name;
    private final MessageQueue queue;
    private final ListenerSettings settings;
    private final ListenerMethod method;
    private final List<Observer> observers = new CopyOnWriteArrayList<>();
    private volatile @Nullable Listener listener;

    BeanListener(String name, MessageQueue queue, ListenerSettings settings, ListenerMethod method) {
        this.name = name;
        this.queue = queue;
        this.settings = settings;
        this.method = method;
    }

    String name() {
        return name;
    }

    MessageQueue queue() {
        return queue;
    }

    void observe(Observer observer) {
        observers.add(observer);
    }

    void checkQueue() {
        try {
            queue.info();
        } catch (MessageQueueException e) {
            String cure = e.code() == ErrorCode.QUEUE_NOT_FOUND ? " (or declare it in lanner.queues)" : "";
            throw new IllegalStateException("@LannerListener " + name + " cannot start: " + e.getMessage() + cure, e);
        }
    }

    void start(DeliveryTransactions transactions) {
        listener = queue.listenInBatches(
                Objects.requireNonNullElse(settings.batch(), 1),
                settings.options(),
                (messages, transaction) -> deliver(transactions, messages, transaction));
    }

    /** Takes no more messages, and returns what is to be closed in order to wait for the running calls. */
    Optional<Listener> stop() {
        Optional<Listener> stopping = Optional.ofNullable(listener);
        listener = null;
        stopping.ifPresent(Listener::stop);
        return stopping;
    }

    boolean isRunning() {
        Listener current = listener;
        return current != null && current.isRunning();
    }

    /** Why it makes no headway, if it was not told to stop. */
    Optional<String> failure() {
        Listener current = listener;
        if (current == null || (current.isRunning() && !current.isHeldUp())) {
            return Optional.empty();
        }
        return current.failure()
                .map(cause -> cause.code() + ": " + cause.getMessage())
                .or(() ->
                        Optional.of(current.isRunning() ? "held up by messages that keep failing" : "it has stopped"));
    }

    private void deliver(DeliveryTransactions transactions, List<Message> messages, Transaction transaction)
            throws Exception {
        long startNs = System.nanoTime();
        boolean committed = false;
        try {
            transactions.run(method, messages, transaction);
            committed = true;
        } finally {
            long elapsedNs = System.nanoTime() - startNs;
            for (Observer observer : observers) {
                observer.onDelivery(messages.size(), elapsedNs, committed);
            }
        }
    }
}
