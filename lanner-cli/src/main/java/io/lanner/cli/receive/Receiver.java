package io.lanner.cli.receive;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.Transaction;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Shell;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Moves messages from a queue into a sink, a transaction at a time. A commit is sent before the next receive and
 * awaited after it. The two overlap, and after a lost connection they are repeated in that order, so that nothing comes
 * twice.
 */
final class Receiver {
    private final QueueManager manager;
    private final MessageQueue queue;
    private final Sink sink;
    private final Shell shell;
    private CompletableFuture<Void> removal = CompletableFuture.completedFuture(null);

    Receiver(QueueManager manager, MessageQueue queue, Sink sink, Shell shell) {
        this.manager = manager;
        this.queue = queue;
        this.sink = sink;
        this.shell = shell;
    }

    /** Takes up to {@code wanted} messages, and stops early when none comes for the timeout. Returns how many. */
    long take(long wanted, Duration timeout) {
        long taken = 0;
        while (taken < wanted) {
            try (Transaction transaction = manager.begin()) {
                List<Message> batch = receive((int) Math.min(wanted - taken, sink.batchLimit()), timeout, transaction);
                if (batch.isEmpty()) {
                    break;
                }
                sink.accept(batch);
                removal = transaction.commitAsync();
                taken += batch.size();
            }
        }
        awaitRemoval();
        return taken;
    }

    /** False if the message is not there. */
    boolean take(MessageId id) {
        try (Transaction transaction = manager.begin()) {
            Optional<Message> message = queue.receiveById(id, transaction);
            if (message.isPresent()) {
                sink.accept(List.of(message.get()));
                removal = transaction.commitAsync();
                awaitRemoval();
            }
            return message.isPresent();
        }
    }

    private List<Message> receive(int most, Duration timeout, Transaction transaction) {
        while (true) {
            try {
                List<Message> batch = queue.receiveBatch(most, timeout, transaction);
                awaitRemoval();
                return batch;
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
