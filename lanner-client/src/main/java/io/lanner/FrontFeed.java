package io.lanner;

import io.lanner.client.Call;
import io.lanner.core.MessageQueueException;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes from the front of the queue. It asks for the next messages in the same write as the commit of those before. So they
 * cost one round trip, and none is locked while a handler works on others.
 */
final class FrontFeed implements Feed {
    private final MessageQueue queue;
    private final int batch;
    private final boolean canSetAside;
    private @Nullable Call read;

    /** How many are taken one at a time, since they were in a batch that failed. */
    private int singles;

    FrontFeed(MessageQueue queue, int batch) {
        this.queue = queue;
        this.batch = batch;
        this.canSetAside = Feed.hasPoisonSubqueue(queue);
    }

    @Override
    public List<Message> next(OpenTransaction transaction) {
        Call started = read;
        read = null;
        List<Message> messages = started == null
                ? queue.reader.receive(wanted(), QueueReader.FOR_EVER, transaction, Function.identity())
                : queue.reader.finish(started, transaction);
        if (messages.size() > 1 && messages.stream().anyMatch(Message::isRedelivered)) {
            singles = messages.size();
            messages.forEach(Message::releaseBody);
            transaction.abortUnseen();
            return List.of();
        }
        return messages;
    }

    @Override
    public void succeed(OpenTransaction transaction, boolean more) {
        singles = Math.max(0, singles - 1);
        try {
            if (more && transaction.status() == Transaction.Status.PENDING) {
                transaction.commitAndRead(queue.reader.next(wanted()), started -> read = started);
            }
        } catch (MessageQueueException e) {
            close(); // The message that failed comes first.
            throw e;
        }
    }

    @Override
    public boolean canSetAside() {
        return canSetAside;
    }

    @Override
    public String setAside(Message message, String reason, OpenTransaction transaction) {
        return Feed.moveToPoison(message, reason, transaction);
    }

    @Override
    public void close() {
        if (read != null) {
            queue.reader.abandon(read);
            read = null;
        }
    }

    private int wanted() {
        return singles > 0 ? 1 : batch;
    }
}
