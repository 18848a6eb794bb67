package io.lanner;

import io.lanner.client.Session;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Selector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * A place in a queue that moves forward. It locks nothing and needs no closing. For one call at a time.
 *
 * <p>It meets each message once. One that arrives ahead of it, by priority, is met when it has come to the end. One that
 * is locked as it passes is not met.
 */
public final class Cursor {
    private enum Place {
        NEW,
        ON_MESSAGE,
        BETWEEN
    }

    private final MessageQueue queue;
    private final List<Long> passed = new ArrayList<>(Collections.nCopies(LookupIds.PRIORITIES, 0L));
    private Place place = Place.NEW;
    private long lookupId;
    private int origin = Session.NO_ORIGIN;

    Cursor(MessageQueue queue) {
        this.queue = queue;
    }

    /**
     * The message that it is on; if it is on none, the next, or empty after the timeout.
     *
     * @throws MessageQueueException with {@link ErrorCode#MESSAGE_ALREADY_RECEIVED} if its message has been taken, or has expired. {@link #peekNext} goes on.
     */
    public Optional<Message> peekCurrent(Duration timeout) {
        return peeked(queue.reader.peek(selector(), waitMs(timeout), origin));
    }

    /**
     * Moves to the next message, or for a new cursor the first. Empty after the timeout.
     *
     * @throws MessageQueueException with {@link ErrorCode#ILLEGAL_CURSOR_ACTION} after a receive or a timeout, as in MSMQ: it is on no message then, so use {@link #peekCurrent}
     */
    public Optional<Message> peekNext(Duration timeout) {
        step();
        return peekCurrent(timeout);
    }

    /** Receives what {@link #peekCurrent} would show. The next call is for the message after it. */
    public Optional<Message> receive(Duration timeout) {
        return receive(timeout, queue.manager.alone());
    }

    public Optional<Message> receive(Duration timeout, Transaction transaction) {
        return received(queue.reader.receive(selector(), waitMs(timeout), origin, transaction));
    }

    /** These three end as {@link MessageQueue#receiveAsync()} describes. */
    public CompletableFuture<Optional<Message>> peekCurrentAsync(Duration timeout) {
        return queue.reader.start(Request.Read.Mode.PEEK, selector(), waitMs(timeout), origin, this::peeked);
    }

    public CompletableFuture<Optional<Message>> peekNextAsync(Duration timeout) {
        step();
        return peekCurrentAsync(timeout);
    }

    public CompletableFuture<Optional<Message>> receiveAsync(Duration timeout) {
        return queue.reader.start(Request.Read.Mode.RECEIVE, selector(), waitMs(timeout), origin, this::received);
    }

    /** Leaves its message, if it is on one. */
    void leave() {
        place = Place.BETWEEN;
    }

    private void step() {
        if (place == Place.BETWEEN) {
            throw new MessageQueueException(
                    ErrorCode.ILLEGAL_CURSOR_ACTION,
                    "the cursor is on no message, after a receive or at the end; use peekCurrent");
        }
        leave();
    }

    private Selector selector() {
        return place == Place.ON_MESSAGE
                ? new Selector.Among(List.of(lookupId))
                : new Selector.Unseen(List.copyOf(passed), LookupIds.bandOf(lookupId));
    }

    private long waitMs(Duration timeout) {
        long ms = QueueReader.millis(timeout);
        return place == Place.ON_MESSAGE ? 0 : ms;
    }

    private Optional<Message> peeked(Optional<Message> found) {
        if (found.isPresent()) {
            place = Place.ON_MESSAGE;
            lookupId = found.get().lookupId();
            origin = found.get().arrival().origin();
            passed.set(LookupIds.bandOf(lookupId), lookupId);
        } else if (place == Place.ON_MESSAGE) {
            throw new MessageQueueException(
                    ErrorCode.MESSAGE_ALREADY_RECEIVED,
                    "the message at the cursor has been taken, or has expired; go on to the next");
        }
        return found;
    }

    private Optional<Message> received(Optional<Message> found) {
        Optional<Message> message = peeked(found);
        leave();
        return message;
    }
}
