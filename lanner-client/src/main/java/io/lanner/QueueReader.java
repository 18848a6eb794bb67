package io.lanner;

import io.lanner.client.Call;
import io.lanner.client.Session;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Request.Read.Mode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps of reading one queue: lock, fetch, decode, and only then remove. */
final class QueueReader {
    static final long FOR_EVER = Long.MAX_VALUE;

    private static final int FIRST_PAGE = 16;
    private static final int LARGEST_PAGE = 4096;

    private final QueueManager manager;
    private final Session session;
    private final String path;
    private final @Nullable Formatter formatter;

    QueueReader(QueueManager manager, String path, @Nullable Formatter formatter) {
        this.manager = manager;
        this.session = manager.session;
        this.path = path;
        this.formatter = formatter;
    }

    <T> List<T> receive(int max, long timeoutMs, Transaction transaction, Function<Message, T> decode) {
        if (max < 1 || max > Limits.BATCH_MESSAGES) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    "a batch is of 1 to " + Limits.BATCH_MESSAGES + " messages, and cannot be of " + max);
        }
        return take(new Request.Read(path, Mode.RECEIVE, 0, max, timeoutMs), Session.NO_ORIGIN, transaction, decode);
    }

    Optional<Message> receive(MessageId id, Transaction transaction) {
        manager.join(transaction);
        Browser browser = new Browser(Mode.PEEK, id);
        Message.Arrival found = browser.nextArrival();
        if (found == null) {
            return Optional.empty();
        }
        Request.Read exact =
                new Request.Read(path, Mode.RECEIVE_EXACT, found.delivery().lookupId(), 1, 0);
        return take(exact, browser.generation, transaction, Function.identity()).stream()
                .findFirst();
    }

    private <T> List<T> take(Request.Read read, int origin, Transaction transaction, Function<Message, T> decode) {
        OpenTransaction open = manager.join(transaction);
        if (open != null) {
            open.makeRoom(1);
            read = new Request.Read(
                    path, read.mode(), read.lookupId(), Math.min(read.max(), open.room()), read.timeoutMs());
        }
        List<T> values = null;
        while (values == null) {
            values = accept(read(read, origin), open, decode);
        }
        return values;
    }

    /** What a listener sends behind its commit. */
    Request.Read next() {
        return new Request.Read(path, Mode.RECEIVE_NEXT, 0, 1, FOR_EVER);
    }

    /** The message that a read from {@link #next} brings; null if it was cut short, or has to be made again. */
    @Nullable
    Message finish(Call read, OpenTransaction transaction) {
        List<Message> messages = accept(session.finishRead(read, false), transaction, Function.identity());
        return messages == null || messages.isEmpty() ? null : messages.get(0);
    }

    /** Ends a read from {@link #next}, and puts back what it had locked. */
    void abandon(Call read) {
        try {
            Session.Reading reading = session.finishRead(read, true);
            if (!reading.messages().deliveries().isEmpty()) {
                session.abort(new Request.Abort(0, removals(reading.messages()), false), reading.generation());
            }
        } catch (MessageQueueException nothingIsLocked) {
            // A cause that lasts shows at the next call.
        }
    }

    /** Null if another receiver took the messages after a lost connection. */
    private <T> @Nullable List<T> accept(
            Session.Reading reading, @Nullable OpenTransaction open, Function<Message, T> decode) {
        Reply.Messages locked = reading.messages();
        if (locked.deliveries().isEmpty()) {
            return List.of();
        }
        List<Operation> removals = removals(locked);
        List<T> values = decodeOrGiveBack(reading, removals, decode);
        if (values != null && open != null) {
            open.hold(removals, reading.generation());
            return values;
        }
        return values != null && remove(removals, locked.transactional(), reading.generation()) ? values : null;
    }

    private static List<Operation> removals(Reply.Messages locked) {
        List<Operation> removals = new ArrayList<>(locked.deliveries().size());
        for (Reply.Delivery delivery : locked.deliveries()) {
            removals.add(new Operation.Remove(locked.queue(), delivery.lookupId()));
        }
        return removals;
    }

    /** Null if a lost connection let another receiver take a large message before all of it was here. */
    private <T> @Nullable List<T> decodeOrGiveBack(
            Session.Reading locked, List<Operation> removals, Function<Message, T> decode) {
        boolean decoded = false;
        try {
            List<T> values = new ArrayList<>(removals.size());
            for (Reply.Delivery delivery : locked.messages().deliveries()) {
                Message message = fetchIfStillThere(arrival(locked.messages(), delivery), locked.generation());
                if (message == null) {
                    return null;
                }
                values.add(decode.apply(message));
            }
            decoded = true;
            return values;
        } finally {
            if (!decoded) {
                session.abort(new Request.Abort(0, removals, true), locked.generation());
            }
        }
    }

    /** False if a lost connection let another receiver take the messages. */
    private boolean remove(List<Operation> removals, boolean transactional, int origin) {
        try {
            if (transactional) {
                session.call(new Request.Commit(removals), false, origin, Reply.Done.class);
            } else {
                session.post(new Request.Acknowledge(removals), origin);
            }
            return true;
        } catch (MessageQueueException e) {
            if (e.outcome() == MessageQueueException.Outcome.UNKNOWN) {
                return true; // This may be the only copy left. If it is not, the other comes marked as a repeat.
            }
            if (e.code() == ErrorCode.TRANSACTION_ABORTED) {
                return false;
            }
            throw e;
        }
    }

    Optional<Message> peek(long timeoutMs) {
        while (true) {
            Session.Reading reading = read(new Request.Read(path, Mode.PEEK, 0, 1, timeoutMs), Session.NO_ORIGIN);
            Reply.Messages head = reading.messages();
            if (head.deliveries().isEmpty()) {
                return Optional.empty();
            }
            Message message = fetchIfStillThere(arrival(head, head.deliveries().get(0)), reading.generation());
            if (message != null) {
                return Optional.of(message);
            }
        }
    }

    Optional<Message> peek(MessageId id) {
        return Optional.ofNullable(new Browser(Mode.PEEK, id).next());
    }

    Stream<Message> stream(Mode mode) {
        Browser browser = new Browser(mode, null);
        return Stream.iterate(browser.next(), Objects::nonNull, previous -> browser.next());
    }

    private Session.Reading read(Request.Read read, int origin) {
        Session.Reading reading = session.read(read, origin);
        if (reading.messages().deliveries().isEmpty()
                && read.timeoutMs() > 0
                && Thread.currentThread().isInterrupted()) {
            throw new MessageQueueException(ErrorCode.OPERATION_CANCELED, "interrupted while waiting for a message");
        }
        return reading;
    }

    private static Message.Arrival arrival(Reply.Messages from, Reply.Delivery delivery) {
        return new Message.Arrival(from.queue(), delivery, Envelope.decode(delivery.message()));
    }

    private @Nullable Message fetchIfStillThere(Message.Arrival arrival, int origin) {
        try {
            return fetch(arrival, origin);
        } catch (MessageQueueException e) {
            if (e.code() == ErrorCode.MESSAGE_NOT_FOUND || e.code() == ErrorCode.TRANSACTION_ABORTED) {
                return null;
            }
            throw e;
        }
    }

    private Message fetch(Message.Arrival arrival, int origin) {
        Envelope envelope = arrival.envelope();
        Body body = envelope.hasSeparateBody() ? spool(arrival, origin) : new Body.InMemory(envelope.inlineBody());
        return new Message(
                body, envelope.properties(), arrival.delivery().priority(), envelope.express(), formatter, arrival);
    }

    private Body spool(Message.Arrival arrival, int origin) {
        SpooledBody body = null;
        boolean whole = false;
        try {
            body = new SpooledBody();
            for (int part = 0; body.size() < arrival.envelope().bodyLength(); part++) {
                Request.ReadBody request =
                        new Request.ReadBody(arrival.queue(), arrival.delivery().lookupId(), part);
                Reply.BodyPart reply = session.call(request, false, origin, Reply.BodyPart.class);
                if (reply.part().length() == 0) {
                    throw Decoder.garbled("a body ends before its stated length");
                }
                body.append(reply.part());
            }
            whole = true;
            return body;
        } catch (IOException e) {
            throw new MessageQueueException(
                    ErrorCode.INSUFFICIENT_RESOURCES,
                    "a large body could not be kept in " + System.getProperty("java.io.tmpdir") + " (" + e
                            + "); free space there or set java.io.tmpdir. The message stays in its queue",
                    e);
        } finally {
            if (body != null && !whole) {
                body.release();
            }
        }
    }

    /** Peeks through the queue a page at a time. */
    private final class Browser {
        private final Mode mode;
        private final @Nullable MessageId only;
        private Iterator<Reply.Delivery> page = Collections.emptyIterator();
        private int queue;
        private int generation;
        private int pageSize = FIRST_PAGE;
        private long nextLookupId;

        private Browser(Mode mode, @Nullable MessageId only) {
            this.mode = mode;
            this.only = only;
        }

        @Nullable
        Message next() {
            for (Message.Arrival arrival; (arrival = nextArrival()) != null; ) {
                Message message = fetchIfStillThere(arrival, generation);
                if (message != null) {
                    return message;
                }
            }
            return null;
        }

        private Message.@Nullable Arrival nextArrival() {
            while (page.hasNext() || turnPage()) {
                Reply.Delivery delivery = page.next();
                nextLookupId = delivery.lookupId() + 1;
                Envelope envelope = Envelope.decode(delivery.message());
                if (only == null || only.equals(envelope.id())) {
                    return new Message.Arrival(queue, delivery, envelope);
                }
            }
            return null;
        }

        private boolean turnPage() {
            Session.Reading reading = read(new Request.Read(path, mode, nextLookupId, pageSize, 0), Session.NO_ORIGIN);
            Reply.Messages messages = reading.messages();
            generation = reading.generation();
            pageSize = Math.min(4 * pageSize, LARGEST_PAGE);
            queue = messages.queue();
            page = messages.deliveries().iterator();
            return page.hasNext();
        }
    }
}
