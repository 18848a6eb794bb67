package io.lanner.gateway;

import io.lanner.client.MessageIds;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Selector;
import io.lanner.engine.access.Caller;
import io.lanner.engine.access.Origin;
import io.lanner.engine.access.Usage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A connection to the engine that never blocks. One thread uses it, and its futures complete there, failing with a plain {@link MessageQueueException}.
 * Requests are carried out in order. Whatever it holds when it ends goes back to its queue.
 *
 * <p>It takes whatever it is given, so stop reading from the client while it {@link #isCongested}.
 */
public final class Gate {
    private static final int UNREAD_BYTES = 1 << 20;

    /** A peek or receive that may be waiting. */
    public final class Read {
        private final long number;
        private final CompletableFuture<List<Found>> result;

        private Read(long number, CompletableFuture<List<Found>> result) {
            this.number = number;
            this.result = result;
        }

        /** Empty after the timeout. */
        public CompletableFuture<List<Found>> result() {
            return result;
        }

        /** Ends the wait as if its time had run out. The result may still bring messages, which are then held. */
        public void cancel() {
            if (!result.isDone()) {
                tell(new Request.Cancel(number));
            }
        }
    }

    final Gates gates;
    final Caller caller;
    final MessageIds ids = new MessageIds();
    private final Executor thread;
    private final Consumer<MessageQueueException> onLost;
    private final EngineEnd engine;
    private final Map<Long, Consumer<Reply>> commands = new LinkedHashMap<>();
    private final Map<Long, Consumer<Reply>> queries = new HashMap<>();
    private final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();
    private final Runnable flush = this::flush;
    private List<Runnable> waitingForRoom = new ArrayList<>();
    private @Nullable Encoder unsent;
    private int usualBytes;
    private long lastNumber;
    private long lastHandle;
    private long gatheredBytes;
    private int openTransactions;
    private boolean closed;
    private Reply.Failed whyEnded =
            new Reply.Failed(ErrorCode.SERVICE_NOT_AVAILABLE, "the connection to the queue manager has ended");

    Gate(Gates gates, Caller caller, Origin origin, Executor thread, Consumer<MessageQueueException> onLost) {
        this.caller = caller;
        this.gates = gates;
        this.thread = thread;
        this.onLost = onLost;
        this.engine = new EngineEnd(gates.inside, caller, origin, thread, new Events());
    }

    public Executor thread() {
        return thread;
    }

    /** Its messages carry a transaction's id, and appear together on other machines too. */
    public Work begin() {
        if (!closed) {
            caller.usage().take(Usage.Of.TRANSACTIONS, 1);
            openTransactions++;
        }
        return new Work(this, true);
    }

    /** For sends and removals that share a commit and no more, such as a single one. */
    public Work beginBatch() {
        return new Work(this, false);
    }

    /** For a body that comes in pieces. */
    public Upload upload() {
        return new Upload(this);
    }

    /** Locks up to {@code max} messages, and about 1 MiB. They stay locked until they are removed or given back. */
    public Read receive(String path, Selector selector, int max, long timeoutMs) {
        return receive(path, selector, max, timeoutMs, 0);
    }

    /** Under the claim of a {@link Request.Exclusive}. */
    public Read receive(String path, Selector selector, int max, long timeoutMs, long claim) {
        return read(new Request.Read(path, Request.Read.Mode.RECEIVE, selector, max, timeoutMs, claim));
    }

    public Read peek(String path, Selector selector, int max, long timeoutMs) {
        return read(new Request.Read(path, Request.Read.Mode.PEEK, selector, max, timeoutMs, 0));
    }

    private Read read(Request.Read request) {
        CompletableFuture<List<Found>> result = call(request, Reply.Messages.class, Found::allOf);
        return new Read(lastNumber, result);
    }

    /** The parts of a {@linkplain Found#isLarge large} body count from 0. All but the last have {@link io.lanner.core.wire.Protocol#BODY_PART_BYTES}. */
    public CompletableFuture<Bytes> part(Found found, int part) {
        return call(
                new Request.ReadBody(found.queue(), found.lookupId(), part),
                Reply.BodyPart.class,
                Reply.BodyPart::part);
    }

    /** Removes held messages with the next sync, without hurrying it unless their queue is transactional. */
    public CompletableFuture<Reply.Done> acknowledge(List<Found> held) {
        List<Operation> removals = Found.removals(held);
        return call(
                held.stream().anyMatch(Found::transactional)
                        ? new Request.Commit(removals)
                        : new Request.Acknowledge(removals),
                Reply.Done.class);
    }

    /** Unlocks held messages. If they were {@code seen}, that counts as a delivery. */
    public void giveBack(List<Found> held, boolean seen) {
        for (int from = 0; from < held.size(); from += Limits.BATCH_MESSAGES) {
            submit(
                    new Request.Abort(
                            0,
                            Found.removals(held.subList(from, Math.min(held.size(), from + Limits.BATCH_MESSAGES))),
                            seen),
                    reply -> {});
        }
    }

    public <T extends Reply> CompletableFuture<T> call(Request request, Class<T> expected) {
        return call(request, expected, Function.identity());
    }

    <R extends Reply, T> CompletableFuture<T> call(Request request, Class<R> expected, Function<R, T> result) {
        CompletableFuture<T> future = new CompletableFuture<>();
        submit(request, reply -> {
            if (reply instanceof Reply.Failed failed) {
                boolean unanswered = request instanceof Request.Command && failed.equals(whyEnded);
                future.completeExceptionally(
                        unanswered
                                ? new MessageQueueException(
                                        failed.code(),
                                        MessageQueueException.Outcome.UNKNOWN,
                                        "the outcome is unknown: " + failed.message(),
                                        null)
                                : failed.toException());
            } else {
                future.complete(result.apply(expected.cast(reply)));
            }
        });
        return future;
    }

    void submit(Request request, Consumer<Reply> onReply) {
        long number = ++lastNumber;
        if (closed) {
            thread.execute(() -> onReply.accept(whyEnded));
            return;
        }
        (request instanceof Request.Command ? commands : queries).put(number, onReply);
        append(number, request);
    }

    void tell(Request.Notice notice) {
        if (!closed) {
            append(++lastNumber, notice);
        }
    }

    /** Counts what its transactions keep, and says whether all gates' together are within their limit. */
    boolean gather(long bytes) {
        if (closed) {
            return true;
        }
        gatheredBytes += bytes;
        return gates.gathered.addAndGet(bytes) <= Gates.GATHERED_BYTES;
    }

    void onTransactionEnded() {
        if (openTransactions > 0) {
            openTransactions--;
            caller.usage().add(Usage.Of.TRANSACTIONS, -1);
        }
    }

    long newHandle() {
        return ++lastHandle;
    }

    public boolean isCongested() {
        return !closed
                && (commands.size() >= Limits.PENDING_CALLS
                        || !engine.hasUnreadBelow(UNREAD_BYTES)
                        || (unsent != null && unsent.length() >= UNREAD_BYTES));
    }

    /** Runs the task once it is not congested. */
    public void whenClear(Runnable task) {
        waitingForRoom.add(task);
        checkRoom();
    }

    /** Ends it once its commits have their answers. The result completes when what it held is back. */
    public CompletableFuture<@Nullable Void> close() {
        if (!closed) {
            closed = true;
            leaveIfDone();
        }
        return ended;
    }

    private void leaveIfDone() {
        if (commands.isEmpty()) {
            append(++lastNumber, new Request.Goodbye());
        }
    }

    private void append(long number, Request request) {
        if (unsent == null) {
            unsent = new Encoder(usualBytes + 256);
            thread.execute(flush);
        }
        new Request.Frame(
                        number,
                        commands.isEmpty()
                                ? number
                                : commands.keySet().iterator().next(),
                        request)
                .encode(unsent);
    }

    private void flush() {
        Bytes frames = Objects.requireNonNull(unsent).bytes();
        unsent = null;
        usualBytes = (usualBytes + frames.length()) / 2;
        engine.write(frames);
        checkRoom();
    }

    private void checkRoom() {
        if (!waitingForRoom.isEmpty() && !isCongested()) {
            List<Runnable> tasks = waitingForRoom;
            waitingForRoom = new ArrayList<>();
            tasks.forEach(Runnable::run);
        }
    }

    private final class Events implements EngineEnd.Listener {
        @Override
        public void onReplies(Bytes frames) {
            for (Decoder in = new Decoder(frames); in.hasMore(); ) {
                onReply(Reply.Frame.decode(in.getBytes()));
            }
            checkRoom();
        }

        private void onReply(Reply.Frame frame) {
            Consumer<Reply> command = commands.remove(frame.number());
            if (command != null && closed) {
                leaveIfDone();
            }
            Consumer<Reply> asker = command != null ? command : queries.remove(frame.number());
            if (asker != null) {
                asker.accept(frame.reply());
            } else if (frame.reply() instanceof Reply.Failed reason) {
                whyEnded = reason;
            }
        }

        @Override
        public void onRoom() {
            checkRoom();
        }

        @Override
        public void onEnded() {
            boolean lost = !closed;
            gates.gathered.addAndGet(-gatheredBytes);
            caller.usage().add(Usage.Of.TRANSACTIONS, -openTransactions);
            openTransactions = 0;
            closed = true;
            List<Consumer<Reply>> callers = new ArrayList<>(commands.values());
            callers.addAll(queries.values());
            commands.clear();
            queries.clear();
            if (lost) {
                onLost.accept(whyEnded.toException());
            }
            callers.forEach(asker -> asker.accept(whyEnded));
            checkRoom();
            ended.complete(null);
        }
    }
}
