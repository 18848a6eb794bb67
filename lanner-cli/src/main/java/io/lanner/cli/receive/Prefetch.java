package io.lanner.cli.receive;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.Transaction;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A batch that is received on another thread while the one before is written and synced. */
final class Prefetch {
    private final Transaction transaction;
    private final CompletableFuture<List<Message>> messages;

    Prefetch(Transaction transaction, MessageQueue queue, int most) {
        this.transaction = transaction;
        // After a failure the ordinary receive that takes its place meets the cause, and reports it.
        this.messages = CompletableFuture.supplyAsync(() -> queue.receiveBatch(most, Duration.ZERO, transaction))
                .exceptionally(failure -> List.of());
    }

    Transaction transaction() {
        return transaction;
    }

    List<Message> messages() {
        return messages.join();
    }

    /** If not, it has been given back. After a lost connection, repeats may be the very batch that was just written. */
    boolean isUsable() {
        if (messages().isEmpty() || messages().stream().anyMatch(Message::isRedelivered)) {
            giveBack();
            return false;
        }
        return true;
    }

    void giveBack() {
        messages().forEach(Message::releaseBody);
        if (transaction.status() == Transaction.Status.PENDING) {
            transaction.abortUnseen();
        }
    }
}
