package io.lanner;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.util.concurrent.CompletableFuture;

/** {@link Transaction#none()}. */
enum NoTransaction implements Transaction {
    INSTANCE;

    @Override
    public Status status() {
        throw misuse();
    }

    @Override
    public void commit() {
        throw misuse();
    }

    @Override
    public CompletableFuture<Void> commitAsync() {
        throw misuse();
    }

    @Override
    public void abort() {
        throw misuse();
    }

    @Override
    public void abortUnseen() {
        throw misuse();
    }

    @Override
    public void advance(MessageQueue queue, String key, ProducerPosition from, ProducerPosition to) {
        throw misuse();
    }

    @Override
    public void beforeCommit(Runnable task) {
        throw misuse();
    }

    @Override
    public void close() {}

    private static MessageQueueException misuse() {
        return new MessageQueueException(
                ErrorCode.TRANSACTION_USAGE, "Transaction.none() is no transaction; start one with begin()");
    }
}
