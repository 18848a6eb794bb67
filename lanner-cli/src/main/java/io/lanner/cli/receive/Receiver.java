package io.lanner.cli.receive;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Shell;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * Moves messages from a queue into a sink, a transaction at a time. A commit is sent before the next receive and
 * awaited after it. The two overlap, and after a lost connection they are repeated in that order, so that nothing comes
 * twice.
 */
final class Receiver {
    /** A batch of this many suggests that more are waiting. */
    private static final int BACKLOG_MESSAGES = 8;

    private final QueueManager manager;
    private final MessageQueue queue;
    private final Sink sink;
    private final boolean rejects;
    private final Shell shell;
    private CompletableFuture<Void> removal = CompletableFuture.completedFuture(null);

    Receiver(QueueManager manager, MessageQueue queue, Sink sink, boolean rejects, Shell shell) {
        this.rejects = rejects;
        this.manager = manager;
        this.queue = queue;
        this.sink = sink;
        this.shell = shell;
    }

    /** Takes up to {@code wanted} messages, and stops early when none comes for the timeout. Returns how many. */
    long take(long wanted, Duration timeout) {
        long taken = 0;
        Prefetch next = null;
        try {
            while (taken < wanted) {
                try (Transaction transaction = next == null ? manager.begin() : next.transaction()) {
                    List<Message> batch =
                            next == null ? receive(limit(wanted - taken), timeout, transaction) : next.messages();
                    next = null;
                    awaitRemoval();
                    if (batch.isEmpty()) {
                        break;
                    }
                    taken += batch.size();
                    next = deliver(batch, limit(wanted - taken));
                    commit(batch, transaction);
                }
            }
        } finally {
            if (next != null) {
                next.giveBack();
            }
        }
        awaitRemoval();
        return taken;
    }

    /** False if the message is not there. */
    boolean take(Lookup lookup, Duration timeout) {
        try (Transaction transaction = manager.begin()) {
            Optional<Message> message = lookup.receive(queue, timeout, transaction);
            if (message.isPresent()) {
                sink.accept(List.of(message.get()));
                commit(List.of(message.get()), transaction);
                awaitRemoval();
            }
            return message.isPresent();
        }
    }

    private void commit(List<Message> messages, Transaction transaction) {
        if (rejects) {
            messages.forEach(message -> queue.reject(message, transaction));
        }
        removal = transaction.commitAsync();
    }

    private int limit(long wanted) {
        return (int) Math.min(wanted, sink.batchLimit());
    }

    /** Returns the batch behind this one, if it could be fetched meanwhile. */
    private @Nullable Prefetch deliver(List<Message> batch, int mostOfNext) {
        if (mostOfNext == 0 || batch.size() < BACKLOG_MESSAGES || batch.get(0).isRedelivered()) {
            sink.accept(batch);
            return null;
        }
        Prefetch next = new Prefetch(manager.begin(), queue, mostOfNext);
        try {
            sink.accept(batch);
        } catch (RuntimeException e) {
            next.giveBack();
            throw e;
        }
        return next.isUsable() ? next : null;
    }

    private List<Message> receive(int most, Duration timeout, Transaction transaction) {
        while (true) {
            try {
                return queue.receiveBatch(most, timeout, transaction);
            } catch (MessageQueueException e) {
                // A restart in the middle of a large body has put its message back, and nothing of it was written.
                if (e.code() != ErrorCode.MESSAGE_NOT_FOUND) {
                    throw e;
                }
            }
        }
    }

    private void awaitRemoval() {
        try {
            removal.join();
        } catch (CompletionException e) {
            if (!(e.getCause() instanceof MessageQueueException refusal)) {
                throw e;
            }
            String warning = "the last messages were delivered but may not have been removed, so they may come again: "
                    + refusal.getMessage();
            if (refusal.code() != ErrorCode.TRANSACTION_ABORTED) {
                throw new Failure(warning, e);
            }
            shell.complain(warning);
        } finally {
            removal = CompletableFuture.completedFuture(null);
        }
    }
}
