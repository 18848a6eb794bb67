package io.lanner.amqp;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Encoder;
import io.lanner.gateway.Work;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.apache.qpid.protonj2.types.Binary;
import org.apache.qpid.protonj2.types.transactions.TransactionalState;
import org.apache.qpid.protonj2.types.transport.DeliveryState;
import org.jspecify.annotations.Nullable;

/** One connection's open transactions. */
final class Transactions {
    private static final int MOST = 1024;

    static final class Open {
        final Work work;

        /** How many of its messages are still arriving. */
        int unfinished;

        boolean hasReceived;
        private final Attachment coordinator;
        private @Nullable MessageQueueException fault;
        private boolean ended;

        private Open(Work work, Attachment coordinator) {
            this.work = work;
            this.coordinator = coordinator;
        }

        /** Its commit will fail, for the first such reason. */
        void doom(MessageQueueException cause) {
            fault = fault == null ? cause : fault;
        }

        boolean hasEnded() {
            return ended;
        }
    }

    private final Conversation conversation;
    private final Map<Binary, Open> open = new HashMap<>();
    private long lastNumber;

    Transactions(Conversation conversation) {
        this.conversation = conversation;
    }

    static MessageQueueException unknown() {
        return new MessageQueueException(ErrorCode.TRANSACTION_USAGE, "this connection has no such transaction");
    }

    Binary declare(Attachment coordinator) {
        if (open.size() >= MOST) {
            throw new MessageQueueException(
                    ErrorCode.INSUFFICIENT_RESOURCES, "a connection is limited to " + MOST + " open transactions");
        }
        Binary id =
                new Binary(new Encoder(Long.BYTES).putLong(++lastNumber).bytes().toArray());
        open.put(id, new Open(conversation.gate().begin(), coordinator));
        return id;
    }

    @Nullable
    Open find(@Nullable Binary id) {
        return open.get(id);
    }

    /** Keeps the transaction that a state names, if it names one, from committing without that delivery. */
    void doom(@Nullable DeliveryState state, String why) {
        Open transaction = state instanceof TransactionalState within ? find(within.getTxnId()) : null;
        if (transaction != null) {
            transaction.doom(
                    new MessageQueueException(ErrorCode.TRANSACTION_ABORTED, "the transaction is aborted: " + why));
        }
    }

    /** A commit that fails has been rolled back. */
    CompletableFuture<?> discharge(@Nullable Binary id, boolean commits) {
        Open transaction = open.remove(id);
        if (transaction == null) {
            throw unknown();
        }
        transaction.ended = true;
        if (transaction.unfinished > 0) {
            transaction.doom(new MessageQueueException(
                    ErrorCode.TRANSACTION_ABORTED, "one of the transaction's messages has not come whole"));
        }
        if (commits && transaction.fault == null) {
            return transaction.work.commit();
        }
        transaction.work.abort();
        if (transaction.hasReceived) {
            conversation.links.onGivenBack();
        }
        return commits
                ? CompletableFuture.failedFuture(Objects.requireNonNull(transaction.fault))
                : CompletableFuture.completedFuture(null);
    }

    void rollBackAllOf(Attachment coordinator) {
        Map.copyOf(open).forEach((id, transaction) -> {
            if (transaction.coordinator.equals(coordinator)) {
                discharge(id, false).join();
            }
        });
    }
}
