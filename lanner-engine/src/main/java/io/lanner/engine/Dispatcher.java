package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.MessageKeys;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Selector;
import io.lanner.engine.access.Usage;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.Journal;
import io.lanner.engine.state.Loan;
import io.lanner.engine.state.TransferChange;
import io.lanner.store.Records;
import io.lanner.store.Time;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Matches waiting reads with messages. A message that is not in memory is fetched while other work goes on. */
final class Dispatcher {
    private static final int BATCH_BYTES = 1 << 20;
    private static final int MOST_READ_AHEAD = 8192;
    private static final int CURSOR_READ_AHEAD = 256;

    private enum Result {
        ANSWERED,
        NO_MESSAGE,
        NOT_YET,
        CLIENT_IS_SLOW
    }

    private final Records records;
    private final Journal journal;
    private final Time time;
    private final Fates fates;
    private final Finder finder;
    private final Deliveries deliveries;
    private final Messages messages;
    private final Horizons horizons;
    private final Outboxes outboxes;
    private final TreeSet<Waiter> byDeadline = new TreeSet<>();
    private long arrivals;

    Dispatcher(Context context, Messages messages, Fates fates, Finder finder, Horizons horizons, Outboxes outboxes) {
        this.records = context.store().records();
        this.journal = context.journal();
        this.time = context.time();
        this.fates = fates;
        this.finder = finder;
        this.deliveries = new Deliveries(context);
        this.messages = messages;
        this.horizons = horizons;
        this.outboxes = outboxes;
    }

    void add(Connection connection, long number, Queue queue, Request.Read read) {
        if (read.max() < 1 || read.max() > Limits.BATCH_MESSAGES || read.timeoutMs() < 0) {
            throw new MessageQueueException(ErrorCode.INVALID_PARAMETER, "a read's count or timeout is out of range");
        }
        if (read.selector() instanceof Selector.Outgoing && queue.role != Queue.Role.OUTGOING) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER, "an outgoing queue can only be peeked at, on its own machine");
        }
        if (connection.waiters.containsKey(number)) {
            throw new MessageQueueException(ErrorCode.INVALID_PARAMETER, "a read with that number is waiting already");
        }
        if (connection.waiters.size() >= Caps.WAITING_READS_PER_CONNECTION) {
            throw Caps.reached(Caps.WAITING_READS_PER_CONNECTION, "waiting reads", "use another connection");
        }
        if (read.mode().locks()) {
            Claims.admit(connection, queue, read.claim());
        }
        connection.usage().take(Usage.Of.WAITING_READS, 1);
        long nowNs = time.elapsedNs();
        long deadlineNs = nowNs + Math.min(TimeUnit.MILLISECONDS.toNanos(read.timeoutMs()), Long.MAX_VALUE - nowNs);
        long afterBatch = read.mode() == Request.Read.Mode.RECEIVE_NEXT ? journal.commit() : Outboxes.NOW;
        Waiter waiter = new Waiter(connection, number, queue, read, deadlineNs, afterBatch, arrivals++);
        connection.waiters.put(number, waiter);
        queue.readers.add(waiter);
        byDeadline.add(waiter);
        messages.stir(queue);
    }

    void cancel(Connection connection, long number) {
        Waiter waiter = connection.waiters.get(number);
        if (waiter != null) {
            answerEmpty(waiter);
        }
    }

    /** Takes or gives up the sole right to receive. The receives that wait under it end with it. */
    void claim(Connection connection, Queue queue, Request.Exclusive request) {
        if (request.held()) {
            Claims.admit(connection, queue, request.claim());
        } else if (Claims.release(connection, queue, request.claim())) {
            queue.readers.closedClaim = request.claim();
            queue.readers.all().stream()
                    .filter(waiter -> waiter.read.mode().locks())
                    .forEach(waiter -> fail(waiter, Claims.closed()));
        }
    }

    /** Ends its reads and its claims. */
    void removeAll(Connection connection) {
        List.copyOf(connection.waiters.values()).forEach(this::remove);
        List.copyOf(connection.claimedQueues).forEach(queue -> Claims.release(connection, queue, queue.readers.claim));
    }

    /** Ends those of its reads and claims that have lost their right. */
    void review(Connection connection, Guard guard) {
        for (Waiter waiter : List.copyOf(connection.waiters.values())) {
            try {
                guard.require(waiter.caller, waiter.queue, Guard.toRead(waiter.queue, waiter.read));
            } catch (MessageQueueException e) {
                fail(waiter, e);
            }
        }
        for (Queue queue : List.copyOf(connection.claimedQueues)) {
            if (!guard.allows(Objects.requireNonNull(queue.readers.claimer), queue, Guard.toReceive(queue))) {
                Claims.release(connection, queue, queue.readers.claim);
            }
        }
    }

    void failAll(Queue queue, MessageQueueException cause) {
        queue.readers.all().forEach(waiter -> fail(waiter, cause));
        if (queue.readers.claimant != null) {
            Claims.release(queue.readers.claimant, queue, queue.readers.claim);
        }
    }

    /** For a connection that has caught up with its replies. */
    void retry(Connection connection) {
        for (Waiter waiter : connection.waiters.values()) {
            messages.stir(waiter.queue);
        }
    }

    long deadlineNs() {
        return messages.hasStirred() ? 0 : byDeadline.isEmpty() ? Long.MAX_VALUE : byDeadline.first().deadlineNs;
    }

    void step(long nowNs) {
        while (!byDeadline.isEmpty() && byDeadline.first().deadlineNs <= nowNs) {
            Waiter waiter = byDeadline.first();
            byDeadline.remove(waiter);
            waiter.expired = true;
            waiter.queue.readers.hasExpired = true;
            waiter.queue.readers.wake(waiter.hash);
            messages.stir(waiter.queue);
        }
        if (messages.hasStirred()) {
            messages.takeStirred().forEach(this::dispatch);
        }
    }

    private void dispatch(Queue queue) {
        Readers readers = queue.readers;
        if (!readers.lookers.isEmpty()) {
            for (Waiter looker : List.copyOf(readers.lookers)) {
                if (serve(looker) == Result.NO_MESSAGE) {
                    onNothingFor(looker);
                }
            }
        }
        Result result = Result.ANSWERED;
        while (result == Result.ANSWERED) {
            result = serveFirstTaker(readers);
        }
        if (readers.caughtUp && !queue.deleted) {
            horizons.coverArrivals(queue);
        }
        if (result == Result.NO_MESSAGE && readers.hasExpired) {
            readers.hasExpired = false;
            List.copyOf(readers.takers).stream().filter(taker -> taker.expired).forEach(this::answerEmpty);
        }
    }

    private void onNothingFor(Waiter looker) {
        if (looker.read.mode().locks()
                && looker.read.selector() instanceof Selector.At at
                && looker.queue.locks.containsKey(at.lookupId())) {
            fail(
                    looker,
                    new MessageQueueException(
                            ErrorCode.MESSAGE_LOCKED_UNDER_TRANSACTION,
                            "a receiver holds that message and has not yet committed"));
        } else if (looker.expired) {
            answerEmpty(looker);
        } else if (looker.hash != MessageKeys.NONE) {
            looker.queue.readers.putToSleep(looker);
        }
    }

    private Result serveFirstTaker(Readers readers) {
        for (Waiter taker : readers.takers) {
            Result result = serve(taker);
            if (result != Result.CLIENT_IS_SLOW) {
                return result;
            }
        }
        return Result.CLIENT_IS_SLOW;
    }

    private Result serve(Waiter waiter) {
        Queue queue = waiter.queue;
        Request.Read read = waiter.read;
        if (!finder.isReady(waiter)) {
            return Result.NOT_YET;
        }
        Item first = queue.home().leaving && read.mode().locks() ? null : finder.first(waiter);
        if (first == null) {
            return Result.NO_MESSAGE;
        }
        if (fates.hasExpired(queue, first)) {
            fates.expire(queue, first); // Its timer has yet to have its turn.
            messages.stir(queue);
            return Result.NOT_YET;
        }
        if (!outboxes.hasRoomForMessages(waiter.connection)) {
            return Result.CLIENT_IS_SLOW;
        }
        int max = read.max();
        if (!isAtHand(first)) {
            fetch(queue, first, max, waiter);
            return Result.NOT_YET;
        }
        if (!finder.confirm(waiter, first)) {
            messages.stir(queue);
            return Result.NOT_YET;
        }
        if (read.mode().locks()) {
            max = Math.min(max, messages.lockRoom(waiter.connection));
        }
        if (max <= 0) {
            fail(waiter, Caps.reached(waiter.connection.locks, "uncommitted receives", "commit or abort first"));
            return Result.ANSWERED;
        }
        List<Item> items = batchFrom(first, max, waiter);
        long batch = Math.max(hold(waiter, items), waiter.afterBatch);
        UUID borrower = waiter.connection.borrower;
        deliver(waiter, items, borrower != null && read.mode().locks() ? lend(borrower, queue, items) : batch);
        return Result.ANSWERED;
    }

    /** Those that can go in one reply, which has to fit a frame. */
    private List<Item> batchFrom(Item first, int max, Waiter waiter) {
        int[] noteBytes = {0};
        return Queue.gather(first, max, BATCH_BYTES, item -> {
            Item next = finder.next(waiter, item);
            if (next == null || !isAtHand(next) || fates.hasExpired(waiter.queue, next)) {
                return null;
            }
            noteBytes[0] += next.note() == item.note() ? 0 : deliveries.provenanceBytes(next);
            return noteBytes[0] <= BATCH_BYTES / 2 ? next : null;
        });
    }

    /** Locks the messages if the read asks for that, and returns the batch that their delivery has to wait for. */
    private long hold(Waiter waiter, List<Item> items) {
        Queue queue = waiter.queue;
        if (waiter.isTaker()) {
            messages.lockFront(queue, items, waiter.connection);
            Item next = queue.nextFree(items.get(items.size() - 1).lookupId() + 1);
            if (next != null && !isAtHand(next)) {
                fetch(queue, next, waiter.read.max(), null);
            }
            return horizons.cover(queue, items, next);
        }
        if (waiter.read.mode().locks()) {
            items.forEach(item -> messages.lockExactly(queue, item, waiter.connection));
        }
        return items.stream().anyMatch(Item::isStored) ? journal.commit() : Outboxes.NOW;
    }

    /** Another machine commits its receives without asking, so their locks have to outlive a restart. */
    private long lend(UUID borrower, Queue queue, List<Item> items) {
        for (Item item : items) {
            journal.apply(
                    new TransferChange.Lent(borrower, new Loan(queue.number, item.lookupId(), item.arrivedMs()), true));
        }
        return journal.commit();
    }

    private void deliver(Waiter waiter, List<Item> items, long batch) {
        remove(waiter);
        outboxes.write(
                waiter.connection, batch, true, out -> deliveries.encode(waiter.number, waiter.queue, items, out));
    }

    /** Reads further ahead each time, until what was read ahead starts to be evicted before its turn. */
    private void fetch(Queue queue, Item first, int wanted, @Nullable Waiter needy) {
        Readers readers = queue.readers;
        if (readers.fetching) {
            return;
        }
        boolean fromFront = needy == null || needy.isTaker();
        if (fromFront) {
            boolean evicted = first.lookupId() <= readers.lastFetched;
            readers.readAhead = evicted ? 1 : Math.min(2 * readers.readAhead, MOST_READ_AHEAD);
        }
        List<Item> items;
        if (needy == null || fromFront) {
            items = queue.freeFrom(first, Math.max(wanted, readers.readAhead), BATCH_BYTES);
        } else if (needy.read.selector() instanceof Selector.Unseen) {
            items = queue.freeFrom(first, CURSOR_READ_AHEAD, BATCH_BYTES);
        } else {
            items = Queue.gather(first, wanted, BATCH_BYTES, item -> finder.next(needy, item));
        }
        if (fromFront) {
            readers.lastFetched = items.get(items.size() - 1).lookupId();
        }
        readers.fetching = true;
        List<Long> ids = items.stream().filter(Item::isStored).map(Item::record).toList();
        records.fetch(ids, damage -> {
            readers.fetching = false;
            if (damage.isPresent() && needy != null && needy.connection.waiters.containsKey(needy.number)) {
                fail(needy, damage.get().toError());
            }
            dispatch(queue); // At once, before another queue's fetch can evict these.
        });
    }

    private boolean isAtHand(Item item) {
        return !item.isStored() || records.isAtHand(item.record());
    }

    private void answerEmpty(Waiter waiter) {
        deliver(waiter, List.of(), Outboxes.NOW);
    }

    private void fail(Waiter waiter, MessageQueueException cause) {
        remove(waiter);
        outboxes.reply(waiter.connection, waiter.number, Reply.Failed.of(cause), Outboxes.NOW);
    }

    private void remove(Waiter waiter) {
        if (waiter.connection.waiters.remove(waiter.number) != null) {
            waiter.connection.usage().add(Usage.Of.WAITING_READS, -1);
        }
        waiter.queue.readers.remove(waiter);
        byDeadline.remove(waiter);
    }
}
