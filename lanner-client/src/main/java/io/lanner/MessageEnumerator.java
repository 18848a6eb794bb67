package io.lanner;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Steps through a queue and removes some of its messages on the way, as a {@link Cursor} does. For one thread at a time.
 * To read without removing, {@link MessageQueue#browse()} is faster.
 */
public final class MessageEnumerator {
    private final MessageQueue queue;
    private Cursor cursor;
    private boolean started;
    private @Nullable Message current;

    MessageEnumerator(MessageQueue queue) {
        this.queue = queue;
        this.cursor = new Cursor(queue);
    }

    public boolean moveNext() {
        return moveNext(Duration.ZERO);
    }

    /** Waits for the next message. After false it stays at the end, so a later call brings what has arrived since. */
    public boolean moveNext(Duration timeout) {
        cursor.leave();
        current = null;
        current = cursor.peekCurrent(timeout).orElse(null);
        started = true;
        return current != null;
    }

    /** The message as {@link #moveNext} found it. */
    public Message current() {
        if (current == null) {
            throw new MessageQueueException(
                    ErrorCode.ILLEGAL_CURSOR_ACTION, "the enumerator is on no message; call moveNext first");
        }
        return current;
    }

    /**
     * Receives the current message, and {@link #moveNext} then gives the one after it. Called again with no move between, it
     * receives that one, if there is one. Empty before the first move.
     *
     * @throws MessageQueueException with {@link ErrorCode#MESSAGE_ALREADY_RECEIVED} if another reader has taken it
     */
    public Optional<Message> removeCurrent() {
        return removeCurrent(queue.manager.alone());
    }

    public Optional<Message> removeCurrent(Transaction transaction) {
        return removeCurrent(Duration.ZERO, transaction);
    }

    /** The timeout is for the case that it is on no message. */
    public Optional<Message> removeCurrent(Duration timeout, Transaction transaction) {
        Optional<Message> removed = started ? cursor.receive(timeout, transaction) : Optional.empty();
        current = null;
        return removed;
    }

    /** Goes back to before the first message. */
    public void reset() {
        cursor = new Cursor(queue);
        started = false;
        current = null;
    }
}
