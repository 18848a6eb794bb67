package io.lanner;

import io.lanner.client.Threads;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Hands a queue's messages to a handler, on threads of its own, each message or batch in its own transaction.
 *
 * <p>A message that fails is tried again in place after a back-off, and at last moved to the {@code ;poison}
 * subqueue. Three poisoned in a row look like an outage rather than bad messages, so from then on nothing is moved
 * until one succeeds. A listener on {@code ;poison} itself, a journal or dead letters, moves nothing.
 * While the queue manager or the queue's machine is out of reach the listener waits for it.
 */
public final class Listener implements AutoCloseable {

    private static final Duration RECONNECT_PAUSE = Duration.ofMillis(250);

    private static final Set<ErrorCode> PASSING = Set.of(
            ErrorCode.SERVICE_NOT_AVAILABLE, ErrorCode.REMOTE_MACHINE_NOT_AVAILABLE, ErrorCode.TRANSACTION_ABORTED);

    private final System.Logger log = System.getLogger(Listener.class.getName());
    private final MessageQueue queue;
    private final ListenerOptions options;
    private final BatchHandler handler;
    private final Attempts attempts;
    private final List<Thread> threads = new ArrayList<>();

    /** Those that wait for a message, and so can be interrupted without hitting a handler. Its own guard. */
    private final Set<Thread> idle = new HashSet<>();

    private final CountDownLatch stopping = new CountDownLatch(1);

    private volatile @Nullable MessageQueueException failure;

    private Listener(MessageQueue queue, ListenerOptions options, Supplier<Feed> feeds, BatchHandler handler) {
        this.queue = queue;
        this.options = options;
        this.handler = handler;
        this.attempts = new Attempts(options);
        for (int i = 0; i < options.concurrency(); i++) {
            threads.add(new Thread(() -> run(feeds.get()), "lanner-listener-" + i + " " + queue.path()));
        }
    }

    static Listener receiving(MessageQueue queue, ListenerOptions options, int batch, BatchHandler handler) {
        QueueReader.checkBatch(batch);
        queue.info(); // A mistyped address fails here, not on another thread.
        Predicate<Message> filter = options.filter();
        if (filter == null) {
            return queue.manager.start(new Listener(queue, options, () -> new FrontFeed(queue, batch), handler));
        }
        if (batch > 1) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER, "a listener with a filter takes one message at a time");
        }
        FilteredFeed.Rounds rounds = new FilteredFeed.Rounds(queue, filter, options);
        return queue.manager.start(new Listener(queue, options, () -> new FilteredFeed(rounds), handler));
    }

    static Listener peeking(MessageQueue queue, String name, ListenerOptions options, BatchHandler handler) {
        Place.checkWatchable(queue.path());
        queue.info();
        PeekingFeed.Watch watch =
                new PeekingFeed.Watch(queue, name, Objects.requireNonNullElse(options.filter(), message -> true));
        return queue.manager.start(new Listener(queue, options, () -> new PeekingFeed(watch), handler));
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

    /** False once it has been closed, or has stopped by itself. */
    public boolean isRunning() {
        return stopping.getCount() > 0;
    }

    /** Why it has stopped by itself, if it has. */
    public Optional<MessageQueueException> failure() {
        return Optional.ofNullable(failure);
    }

    /** Whether it keeps a failing message in place, as for an outage, since the three before it failed for good too. */
    public boolean isHeldUp() {
        return attempts.seesOutage();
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

    /** Takes no more messages, and does not wait. */
    public void stop() {
        synchronized (idle) {
            stopping.countDown();
            idle.forEach(Thread::interrupt);
        }
    }

    private void run(Feed feed) {
        try {
            while (stopping.getCount() > 0) {
                step(feed);
            }
        } catch (RuntimeException | Error e) {
            log.log(Level.ERROR, "The listener on " + queue.path() + " has stopped", e);
            failure = e instanceof MessageQueueException known
                    ? known
                    : new MessageQueueException(ErrorCode.OPERATION_CANCELED, "the listener failed: " + e, e);
            stop();
        } finally {
            feed.close();
        }
    }

    private void step(Feed feed) {
        Thread.interrupted(); // A handler may have left the flag set.
        try (OpenTransaction transaction = new OpenTransaction(queue.manager)) {
            List<Message> next = receiveUnlessStopped(transaction, feed);
            if (!next.isEmpty() && stopping.getCount() > 0) {
                deliver(next, transaction, feed);
            } else if (!next.isEmpty()) {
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

    private List<Message> receiveUnlessStopped(OpenTransaction transaction, Feed feed) {
        synchronized (idle) {
            if (stopping.getCount() == 0) {
                return List.of();
            }
            idle.add(Thread.currentThread());
        }
        try {
            return feed.next(transaction);
        } catch (MessageQueueException e) {
            if (stopping.getCount() == 0) {
                return List.of();
            }
            throw e;
        } finally {
            synchronized (idle) {
                idle.remove(Thread.currentThread());
            }
        }
    }

    private void deliver(List<Message> messages, OpenTransaction transaction, Feed feed) {
        Message first = messages.get(0);
        Attempts.Step step = attempts.stepFor(first, feed.canSetAside());
        if (step == Attempts.Step.SET_ASIDE) {
            String reason = attempts.reasonFor(first);
            String fate = feed.setAside(first, reason, transaction);
            attempts.forget(first);
            log.log(Level.ERROR, "Message " + first.id() + " of " + queue.path() + " " + fate + ": " + reason);
            return;
        }
        transaction.keepLocksUntilClosed();
        try {
            queue.manager.within(transaction, running -> {
                if (step == Attempts.Step.LAST_RESORT) {
                    Objects.requireNonNull(options.lastResort()).handle(first, running);
                } else {
                    handler.handle(messages, running);
                }
                feed.succeed(transaction, stopping.getCount() > 0);
                return first;
            });
            attempts.onSuccess(step, messages);
        } catch (Exception | Error e) {
            log.log(
                    Level.WARNING,
                    "Attempt " + first.deliveryCount() + " at " + first.id() + " of " + queue.path()
                            + (messages.size() > 1 ? " and its batch" : "") + " failed",
                    e);
            // Unless the commit itself failed, the message stays locked meanwhile and no rival retries it early.
            pause(messages.size() > 1 ? Duration.ZERO : attempts.onFailure(step, first, e, feed.canSetAside()));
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
