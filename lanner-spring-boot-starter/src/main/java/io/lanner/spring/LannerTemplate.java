package io.lanner.spring;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.core.MessageId;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Sends and receives in the calling thread's transaction: a listener's, a {@link LannerTransactionManager}'s or JTA's. Without one,
 * each call stands alone. Thread-safe.
 *
 * <p>Inside any other, such as plain JDBC's, a call fails with an {@link org.springframework.transaction.IllegalTransactionStateException}, because the two could not
 * commit together. See {@link #standalone}.
 */
public class LannerTemplate {
    private final QueueManager manager;
    private final Supplier<Optional<Transaction>> current;

    /** Looks among the beans for a JTA transaction manager. */
    public LannerTemplate(QueueManager manager, ListableBeanFactory beans) {
        this(manager, new CurrentTransaction(manager, beans)::find);
        manager.requireNamedTransactionWhile(TransactionSynchronizationManager::isActualTransactionActive);
    }

    private LannerTemplate(QueueManager manager, Supplier<Optional<Transaction>> current) {
        this.manager = manager;
        this.current = current;
    }

    /** A template whose calls take effect at once, whatever becomes of the thread's transaction. */
    public LannerTemplate standalone() {
        return new LannerTemplate(manager, () -> Optional.of(Transaction.none()));
    }

    /** Sends a {@link Message} or a body. */
    public MessageId send(String queue, Object message) {
        MessageQueue target = manager.queue(queue);
        return call(transaction -> target.send(message, transaction), () -> target.send(message));
    }

    /** As {@link QueueManager#reply}. */
    public MessageId reply(Message request, Object reply) {
        return call(transaction -> manager.reply(request, reply, transaction), () -> manager.reply(request, reply));
    }

    /** The next message, or empty after the timeout. Zero does not wait. */
    public Optional<Message> receive(String queue, Duration timeout) {
        return receiveBatch(queue, 1, timeout).stream().findFirst();
    }

    /** As {@link MessageQueue#receiveBatch}. */
    public List<Message> receiveBatch(String queue, int max, Duration timeout) {
        MessageQueue source = manager.queue(queue);
        return call(
                transaction -> source.receiveBatch(max, timeout, transaction), () -> source.receiveBatch(max, timeout));
    }

    /** What to pass to the rest of Lanner's API so that it joins as this template does. Leave its end to Spring. */
    public Transaction transaction() {
        return current.get().orElse(Transaction.none());
    }

    /** A call that names no transaction is refused inside {@link QueueManager#inTransaction}, where it would look like part of it. */
    private <T> T call(Function<Transaction, T> named, Supplier<T> unnamed) {
        return current.get().map(named).orElseGet(unnamed);
    }
}
