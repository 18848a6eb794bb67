package io.lanner;

import io.lanner.client.Threads;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Disposal;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Hands a queue's messages to a handler, on threads of its own, each message in its own transaction.
 *
 * <p>A message that fails is tried again in place after a back-off, and at last moved to the {@code ;poison}
 * subqueue. Three poisoned in a row look like an outage rather than bad messages, so from then on nothing is moved
 * until one succeeds. A listener on {@code ;poison} itself, a journal or dead letters, moves nothing. While the queue manager or
 * the queue's machine is out of reach the listener waits for it.
 */
public final class Listener implements AutoCloseable {
    private static final String POISON = "poison";
    private static final int POISONED_IN_AN_OUTAGE = 3;

    private static final Duration RECONNECT_PAUSE = Duration.ofMillis(250);

    private static final Set<ErrorCode> PASSING = Set.of(
            ErrorCode.SERVICE_NOT_AVAILABLE, ErrorCode.REMOTE_MACHINE_NOT_AVAILABLE, ErrorCode.TRANSACTION_ABORTED);

    private final System.Logger log = System.getLogger(Listener.class.getName());
    private final MessageQueue queue;
    private final ListenerOptions options;
    private final MessageHandler handler;
    private final boolean readsPoison;
    private final List<Thread> threads = new ArrayList<>();

    /** Those that wait for a message, and so can be interrupted without hitting a handler. Its own guard. */
    private final Set<Thread> idle = new HashSet<>();

    private final CountDownLatch stopping = new CountDownLatch(1);
    private final AtomicInteger poisonedInARow = new AtomicInteger();
    private volatile @Nullable MessageQueueException failure;

    Listener(MessageQueue queue, ListenerOptions options, MessageHandler handler) {
        this.queue = queue;
        this.options = options;
        this.handler = handler;
        this.readsPoison = queue.path().toLowerCase(Locale.ROOT).endsWith(";" + POISON)
                || queue.path().toUpperCase(Locale.ROOT).endsWith(";JOURNAL")
                || hasNoSubqueues(Address.parse(queue.path()));
        for (int i = 0; i < options.concurrency(); i++) {
            threads.add(new Thread(this::run, "lanner-listener-" + i + " " + queue.path()));
        }
    }

    private static boolean hasNoSubqueues(Address address) {
        return address instanceof Address.SystemQueue
                || address instanceof Address.MachineQueue
                || (address instanceof Address.Named named && named.journal());
    }

    void start() {
        threads.forEach(Thread::start);
    }

    /**
     * Waits until the listener has been closed and its handlers have finished.
     *
     * @throws MessageQueueException if it stopped by itself, as when its queue is deleted, or on an interrupt
     */
    public void await() {
        try {
            stopping.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new MessageQueueException(ErrorCode.OPERATION_CANCELED, "interrupted while listening", e);
        }
        close();
        MessageQueueException cause = failure;
        if (cause != null) {
            throw new MessageQueueException(cause.code(), cause.getMessage(), cause);
        }
    }

    /** Takes no more messages, and waits for the running handlers. Called from a handler, it does not wait. */
    @Override
    public void close() {
        stop();
        if (!runsThisThread()) {
            threads.forEach(Threads::join);
            queue.manager.forget(this);
        }
    }

    boolean runsThisThread() {
        return threads.contains(Thread.currentThread());
    }

    void stop() {
        synchronized (idle) {
            stopping.countDown();
            idle.forEach(Thread::interrupt);
        }
    }

    private void run() {
        ReadAhead ahead = new ReadAhead(queue);
        try {
            while (stopping.getCount() > 0) {
                step(ahead);
            }
        } catch (RuntimeException | Error e) {
            log.log(Level.ERROR, "The listener on " + queue.path() + " has stopped", e);
            failure = e instanceof MessageQueueException known
                    ? known
                    : new MessageQueueException(ErrorCode.OPERATION_CANCELED, "the listener failed: " + e, e);
            stop();
        } finally {
            ahead.abandon();
        }
    }

    private void step(ReadAhead ahead) {
        Thread.interrupted(); // A handler may have left the flag set.
        try (OpenTransaction transaction = new OpenTransaction(queue.manager)) {
            Message next = receiveUnlessStopped(transaction, ahead);
            if (next != null && stopping.getCount() > 0) {
                deliver(next, transaction, ahead);
            } else if (next != null) {
                transaction.abortUnseen();
            }
        } catch (MessageQueueException e) {
            if (!PASSING.contains(e.code())) {
                throw e;
            }
            log.log(Level.WARNING, "The listener on " + queue.path() + " will try again: " + e.getMessage());
            pause(RECONNECT_PAUSE);
        }
    }

    private @Nullable Message receiveUnlessStopped(OpenTransaction transaction, ReadAhead ahead) {
        synchronized (idle) {
            if (stopping.getCount() == 0) {
                return null;
            }
            idle.add(Thread.currentThread());
        }
        try {
            return ahead.receive(transaction);
        } catch (MessageQueueException e) {
            if (stopping.getCount() == 0) {
                return null;
            }
            throw e;
        } finally {
            synchronized (idle) {
                idle.remove(Thread.currentThread());
            }
        }
    }

    private void deliver(Message message, OpenTransaction transaction, ReadAhead ahead) {
        if (message.deliveryCount() > options.maxAttempts()
                && !readsPoison
                && poisonedInARow.get() < POISONED_IN_AN_OUTAGE) {
            transaction.dispose(message.arrival(), Disposal.moveTo(POISON));
            transaction.commit();
            poisonedInARow.incrementAndGet();
            log.log(Level.ERROR, "Moved " + message.id() + " from " + queue.path() + " to its ;poison subqueue");
            return;
        }
        try {
            queue.manager.within(transaction, running -> {
                handler.handle(message, running);
                if (running.status() == Transaction.Status.PENDING && stopping.getCount() > 0) {
                    ahead.commit(transaction);
                }
                return message;
            });
            poisonedInARow.set(0);
        } catch (Exception | Error e) {
            log.log(Level.WARNING, "Attempt " + message.deliveryCount() + " at " + message.id() + " failed", e);
            // Unless the commit itself failed, the message stays locked meanwhile and no rival retries it early.
            pause(options.backOff(message.deliveryCount()));
        }
    }

    private void pause(Duration duration) {
        Thread.interrupted();
        try {
            stopping.await(TimeUnit.NANOSECONDS.convert(duration), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            stop();
        }
    }
}
