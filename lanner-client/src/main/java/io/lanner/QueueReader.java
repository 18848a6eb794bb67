package io.lanner;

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
import java.util.Optional;
import java.util.function.Function;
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
        return take(new Request.Read(path, Mode.RECEIVE, 0, max, timeoutMs), transaction, decode);
    }

    Optional<Message> receive(MessageId id, Transaction transaction) {
        manager.join(transaction);
        Message.Arrival found = new Browser(id).nextArrival();
        if (found == null) {
            return Optional.empty();
        }
        Request.Read exact =
                new Request.Read(path, Mode.RECEIVE_EXACT, found.delivery().lookupId(), 1, 0);
        return take(exact, transaction, Function.identity()).stream().findFirst();
    }

    private <T> List<T> take(Request.Read read, Transaction transaction, Function<Message, T> decode) {
        OpenTransaction open = manager.join(transaction);
        if (open != null) {
            open.makeRoom(1);
            read = new Request.Read(
                    path, read.mode(), read.lookupId(), Math.min(read.max(), open.room()), read.timeoutMs());
        }
        while (true) {
            int generation = session.generation();
            Reply.Messages locked = read(read);
            if (locked.deliveries().isEmpty()) {
                return List.of();
            }
            List<Operation> removals = new ArrayList<>(locked.deliveries().size());
            for (Reply.Delivery delivery : locked.deliveries()) {
                removals.add(new Operation.Remove(locked.queue(), delivery.lookupId()));
            }
            List<T> values = decodeOrGiveBack(locked, removals, decode);
            if (open != null) {
                open.hold(removals, generation);
                return values;
            }
            if (remove(removals, locked.transactional())) {
                return values;
            }
        }
    }

    private <T> List<T> decodeOrGiveBack(Reply.Messages locked, List<Operation> removals, Function<Message, T> decode) {
        try {
            List<T> values = new ArrayList<>(removals.size());
            for (Reply.Delivery delivery : locked.deliveries()) {
                values.add(decode.apply(fetch(arrival(locked, delivery))));
            }
            return values;
        } catch (RuntimeException | Error e) {
            manager.giveBack(0, removals, true);
            throw e;
        }
    }

    /** False if a lost connection let another receiver take the messages. */
    private boolean remove(List<Operation> removals, boolean transactional) {
        if (!transactional) {
            session.post(new Request.Acknowledge(removals));
            return true;
        }
        try {
            session.call(new Request.Commit(0, 0, removals), Reply.Done.class);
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
            Reply.Messages head = read(new Request.Read(path, Mode.PEEK, 0, 1, timeoutMs));
            if (head.deliveries().isEmpty()) {
                return Optional.empty();
            }
            Message message = fetchIfStillThere(arrival(head, head.deliveries().get(0)));
            if (message != null) {
                return Optional.of(message);
            }
        }
    }

    Browser browse(@Nullable MessageId only) {
        return new Browser(only);
    }

    private Reply.Messages read(Request.Read read) {
        Reply.Messages messages = session.call(read, Reply.Messages.class);
        if (messages.deliveries().isEmpty()
                && read.timeoutMs() > 0
                && Thread.currentThread().isInterrupted()) {
            throw new MessageQueueException(ErrorCode.OPERATION_CANCELED, "interrupted while waiting for a message");
        }
        return messages;
    }

    private static Message.Arrival arrival(Reply.Messages from, Reply.Delivery delivery) {
        return new Message.Arrival(from.queue(), delivery, Envelope.decode(delivery.message()));
    }

    private @Nullable Message fetchIfStillThere(Message.Arrival arrival) {
        try {
            return fetch(arrival);
        } catch (MessageQueueException e) {
            if (e.code() == ErrorCode.MESSAGE_NOT_FOUND) {
                return null;
            }
            throw e;
        }
    }

    private Message fetch(Message.Arrival arrival) {
        Envelope envelope = arrival.envelope();
        Body body = envelope.hasSeparateBody() ? spool(arrival) : new Body.InMemory(envelope.inlineBody());
        return new Message(
                body, envelope.properties(), arrival.delivery().priority(), envelope.express(), formatter, arrival);
    }

    private Body spool(Message.Arrival arrival) {
        SpooledBody body = null;
        boolean whole = false;
        try {
            body = new SpooledBody();
            for (int part = 0; body.size() < arrival.envelope().bodyLength(); part++) {
                Request.ReadBody request =
                        new Request.ReadBody(arrival.queue(), arrival.delivery().lookupId(), part);
                Reply.BodyPart reply = session.call(request, Reply.BodyPart.class);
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
    final class Browser {
        private final @Nullable MessageId only;
        private Iterator<Reply.Delivery> page = Collections.emptyIterator();
        private int queue;
        private int pageSize = FIRST_PAGE;
        private long nextLookupId;

        private Browser(@Nullable MessageId only) {
            this.only = only;
        }

        @Nullable
        Message next() {
            for (Message.Arrival arrival; (arrival = nextArrival()) != null; ) {
                Message message = fetchIfStillThere(arrival);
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
            Reply.Messages messages = read(new Request.Read(path, Mode.PEEK, nextLookupId, pageSize, 0));
            pageSize = Math.min(4 * pageSize, LARGEST_PAGE);
            queue = messages.queue();
            page = messages.deliveries().iterator();
            return page.hasNext();
        }
    }
}
