package io.lanner;

import io.lanner.core.ErrorCode;
import java.util.concurrent.CompletableFuture;

/**
 * Sends and receives, over any queues of one queue manager, that take effect together or not at all. For one thread
 * at a time. Closing aborts it if it is still pending.
 *
 * <p>Small sends travel with the commit, so that is where a missing queue or a full quota is reported. A commit that
 * is refused aborts the transaction.
 */
public sealed interface Transaction extends AutoCloseable permits OpenTransaction, NoTransaction {
    /** Pass this inside {@link QueueManager#inTransaction} to say that a call is meant to stand alone. */
    static Transaction none() {
        return NoTransaction.INSTANCE;
    }

    enum Status {
        PENDING,
        /** A coordinator has prepared it, and has yet to decide. */
        PREPARED,
        /** The commit has been sent and not yet answered. */
        COMMITTING,
        COMMITTED,
        ABORTED,
        /** The commit was sent and no answer came. */
        UNKNOWN
    }

    Status status();

    /** Returns when all of it is on disk. */
    void commit();

    /** Sends the commit and returns. Later calls are carried out after it, whether it succeeds or not. */
    CompletableFuture<Void> commitAsync();

    /** Drops its sends, and puts each message that it received back in its place. After a failed commit it does nothing. */
    void abort();

    /** Aborts without counting a delivery, for messages that were received ahead and never looked at. */
    void abortUnseen();

    /** Runs the task when it is about to commit or be prepared, and can still be added to. If that throws, it aborts. */
    void beforeCommit(Runnable task);

    /**
     * Moves an idempotency key of a queue from one position to another as part of this transaction. The commit fails
     * with {@link ErrorCode#POSITION_MISMATCH} if the key is not at {@code from}.
     *
     * @see MessageQueue#position(String)
     */
    void advance(MessageQueue queue, String key, ProducerPosition from, ProducerPosition to);

    @Override
    void close();
}
