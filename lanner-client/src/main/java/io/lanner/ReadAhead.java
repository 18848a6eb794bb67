package io.lanner;

import io.lanner.client.Call;
import io.lanner.core.MessageQueueException;
import org.jspecify.annotations.Nullable;

/**
 * Asks for a listener's next message in the same write as the commit of the one before. So a message costs one round
 * trip, and none is locked while a handler works on another. For one thread.
 */
final class ReadAhead {
    private final MessageQueue queue;
    private @Nullable Call read;

    ReadAhead(MessageQueue queue) {
        this.queue = queue;
    }

    void commit(OpenTransaction transaction) {
        try {
            transaction.commitAndRead(queue.reader.next(), started -> read = started);
        } catch (MessageQueueException e) {
            abandon(); // The message that failed comes first.
            throw e;
        }
    }

    /** Waits for a message. Null means only that there is none this time. */
    @Nullable
    Message receive(OpenTransaction transaction) {
        Call started = read;
        read = null;
        return started == null ? queue.receive(transaction) : queue.reader.finish(started, transaction);
    }

    void abandon() {
        if (read != null) {
            queue.reader.abandon(read);
            read = null;
        }
    }
}
