package io.lanner;

import io.lanner.client.Call;
import io.lanner.client.Session;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Request.Read.Mode;
import io.lanner.core.wire.Selector;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The steps of reading one queue: lock, fetch, decode, and only then remove. */
final class QueueReader {
    static final long FOR_EVER = Long.MAX_VALUE;

    private final QueueManager manager;
    final Session session;
    private final String path;
    private final @Nullable Formatter formatter;

    /** Gives the number of its exclusive receive, or 0. */
    final LongSupplier claim;

    QueueReader(QueueManager manager, String path, @Nullable Formatter formatter, LongSupplier claim) {
        this.claim = claim;
        this.manager = manager;
        this.session = manager.session;
        this.path = path;
        this.formatter = formatter;
    }

    <T> List<T> receive(int max, long timeoutMs, Transaction transaction, Function<Message, T> decode) {
        checkBatch(max);
        return take(request(Mode.RECEIVE, Selector.FRONT, max, timeoutMs), Session.NO_ORIGIN, transaction, decode);
    }

    Optional<Message> receive(Selector selector, long timeoutMs, int origin, Transaction transaction) {
        return take(request(Mode.RECEIVE, selector, 1, timeoutMs), origin, transaction, Function.identity()).stream()
                .findFirst();
    }

    /** Receives without waiting, and leaves large bodies where they are. */
    List<Message.Arrival> lock(Selector selector, int max, int origin, OpenTransaction transaction) {
        Session.Reading reading = read(within(transaction, request(Mode.RECEIVE, selector, max, 0)), origin);
        if (!reading.messages().deliveries().isEmpty()) {
            transaction.hold(removals(reading.messages()), reading.generation());
        }
        return arrivals(reading, transaction);
    }

    Request.Read request(Mode mode, Selector selector, int max, long timeoutMs) {
        return new Request.Read(path, mode, selector, max, timeoutMs, mode.locks() ? claim.getAsLong() : 0);
    }

    private <T> List<T> take(Request.Read read, int origin, Transaction transaction, Function<Message, T> decode) {
        OpenTransaction open = manager.join(transaction);
        Request.Read fitted = open == null ? read : within(open, read);
        List<T> values = null;
        while (values == null) {
            values = accept(read(fitted, origin), open, decode);
        }
        return values;
    }

    private Request.Read within(OpenTransaction transaction, Request.Read read) {
        transaction.makeRoom(1);
        return read.with(path, Math.min(read.max(), transaction.room()), read.timeoutMs());
    }

    /** What a listener sends behind its commit. */
    Request.Read next(int max) {
        return request(Mode.RECEIVE_NEXT, Selector.FRONT, max, FOR_EVER);
    }

    /** What a read from {@link #next} brings; nothing if it was cut short, or has to be made again. */
    List<Message> finish(Call read, OpenTransaction transaction) {
        return Objects.requireNonNullElse(
                accept(session.finishRead(read), transaction, Function.identity()), List.of());
    }

    /** Ends a read that is under way, and puts back what it had locked. */
    void abandon(Call read) {
        try {
            session.cancelRead(read);
            Session.Reading reading = session.finishRead(read);
            if (!reading.messages().deliveries().isEmpty()) {
                session.abort(new Request.Abort(0, removals(reading.messages()), false), reading.generation());
            }
        } catch (MessageQueueException nothingIsLocked) {
            // A cause that lasts shows at the next call.
        }
    }

    /** Null if another receiver took the messages after a lost connection. */
    <T> @Nullable List<T> accept(Session.Reading reading, @Nullable OpenTransaction open, Function<Message, T> decode) {
        Reply.Messages locked = reading.messages();
        if (locked.deliveries().isEmpty()) {
            return List.of();
        }
        List<Operation> removals = removals(locked);
        List<T> values = decodeOrGiveBack(reading, removals, open, decode);
        if (values != null && open != null) {
            open.hold(removals, reading.generation());
            return values;
        }
        return values != null && remove(removals, locked.transactional(), reading.generation()) ? values : null;
    }

    private static List<Operation> removals(Reply.Messages locked) {
        List<Operation> removals = new ArrayList<>(locked.deliveries().size());
        for (Delivery delivery : locked.deliveries()) {
            removals.add(new Operation.Remove(locked.queue(), delivery.lookupId()));
        }
        return removals;
    }

    /** Null if a lost connection let another receiver take a large message before all of it was here. */
    private <T> @Nullable List<T> decodeOrGiveBack(
            Session.Reading locked,
            List<Operation> removals,
            @Nullable OpenTransaction holder,
            Function<Message, T> decode) {
        boolean decoded = false;
        try {
            List<T> values = new ArrayList<>(removals.size());
            for (Message.Arrival arrival : arrivals(locked, holder)) {
                Message message = fetchIfStillThere(arrival);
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

    Optional<Message> peek(Selector selector, long timeoutMs, int origin) {
        while (true) {
            List<Message.Arrival> found = look(selector, 1, timeoutMs, origin);
            Message message = found.isEmpty() ? null : fetchIfStillThere(found.get(0));
            if (found.isEmpty() || message != null) {
                return Optional.ofNullable(message);
            }
        }
    }

    /** Peeks, and leaves large bodies where they are. */
    List<Message.Arrival> look(Selector selector, int max, long timeoutMs, int origin) {
        return arrivals(read(request(Mode.PEEK, selector, max, timeoutMs), origin), null);
    }

    /** The function selects the messages from a lookup id on. */
    Browser browse(LongFunction<Selector> from) {
        return new Browser(this, from);
    }

    CompletableFuture<Optional<Message>> start(Mode mode, Selector selector, long timeoutMs) {
        return start(mode, selector, timeoutMs, Session.NO_ORIGIN, Function.identity());
    }

    <T> CompletableFuture<T> start(
            Mode mode, Selector selector, long timeoutMs, int origin, Function<Optional<Message>, T> result) {
        if (mode.locks()) {
            manager.alone();
        }
        return new AsyncRead<>(this, request(mode, selector, 1, timeoutMs), origin, manager.completions, result)
                .begin();
    }

    static void checkBatch(int max) {
        if (max < 1 || max > Limits.BATCH_MESSAGES) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    "a batch is of 1 to " + Limits.BATCH_MESSAGES + " messages, and cannot be of " + max);
        }
    }

    static long millis(Duration timeout) {
        if (timeout.isNegative()) {
            throw new MessageQueueException(ErrorCode.INVALID_PARAMETER, "a timeout cannot be negative: " + timeout);
        }
        return TimeUnit.MILLISECONDS.convert(timeout);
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

    static List<Message.Arrival> arrivals(Session.Reading reading, @Nullable OpenTransaction holder) {
        List<Message.Arrival> arrivals =
                new ArrayList<>(reading.messages().deliveries().size());
        for (Delivery delivery : reading.messages().deliveries()) {
            arrivals.add(new Message.Arrival(
                    reading.messages().queue(),
                    delivery,
                    Envelope.decode(delivery.message()),
                    reading.generation(),
                    holder == null ? 0 : holder.handle));
        }
        return arrivals;
    }

    @Nullable
    Message fetchIfStillThere(Message.Arrival arrival) {
        try {
            return fetch(arrival);
        } catch (MessageQueueException e) {
            if (hasGone(e)) {
                return null;
            }
            throw e;
        }
    }

    /** Whether a large body could not be read because its message has left, or may have. */
    static boolean hasGone(MessageQueueException failure) {
        return failure.code() == ErrorCode.MESSAGE_NOT_FOUND || failure.code() == ErrorCode.TRANSACTION_ABORTED;
    }

    Message fetch(Message.Arrival arrival) {
        return arrival.envelope().hasSeparateBody()
                ? arrival.toMessage(spool(new QueuedBody(session, arrival)), formatter)
                : glance(arrival);
    }

    /** Leaves a large body in the queue until it is read. */
    Message glance(Message.Arrival arrival) {
        Envelope envelope = arrival.envelope();
        Body body = envelope.hasSeparateBody()
                ? new QueuedBody(session, arrival)
                : new Body.InMemory(envelope.inlineBody());
        return arrival.toMessage(body, formatter);
    }

    private static Body spool(QueuedBody queued) {
        SpooledBody body = null;
        boolean whole = false;
        try {
            body = new SpooledBody();
            for (int part = 0; part < queued.parts(); part++) {
                body.append(queued.part(part));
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
}
