package io.lanner.http;

import io.lanner.Bulk;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.ErrorCode;
import io.lanner.engine.access.Caller;
import io.lanner.gateway.json.MessageFilter;
import io.lanner.gateway.json.Search;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Bulk work that goes on in the server. One thread runs it, and any may look at it or cancel it. */
final class Job {
    enum Action {
        MOVE,
        COPY,
        DELETE,
        RESEND
    }

    private enum State {
        RUNNING,
        DONE,
        CANCELLED,
        FAILED
    }

    /**
     * What is to be done.
     *
     * @param target empty for an action that has none
     * @param machine empty for this one
     * @param counted how many have been agreed to, if they were counted beforehand
     * @param selected how many messages are named, or 0 if all are looked at
     */
    record Order(
            Action action,
            String queue,
            String target,
            String machine,
            MessageFilter filter,
            long limit,
            long counted,
            int selected) {}

    final UUID id = UUID.randomUUID();
    final Caller caller;

    /** Completes once it has changed something or has ended, and fails if it has failed before that. */
    final CompletableFuture<Job> underWay = new CompletableFuture<>();

    private final Order order;
    private final Instant started = Instant.now();
    private final AtomicLong examined = new AtomicLong();
    private final AtomicLong done = new AtomicLong();
    private final AtomicLong unknown = new AtomicLong();
    private volatile long total;
    private volatile Map<String, String> refused = Map.of();
    private volatile @Nullable String problem;
    private volatile boolean cancelled;
    private volatile State state = State.RUNNING;

    Job(Caller caller, Order order) {
        this.caller = caller;
        this.order = order;
    }

    boolean isRunning() {
        return state == State.RUNNING;
    }

    /** It ends after the commit that is under way. */
    void cancel() {
        cancelled = true;
    }

    Job run(QueueManager manager) {
        MessageQueue queue = manager.queue(order.queue());
        total = order.selected() > 0 ? order.selected() : queue.info().count();
        if (order.counted() != Long.MAX_VALUE) {
            refuseMoreThanCounted(queue);
        }
        Bulk bulk = order.filter()
                .of(queue)
                .limit(Math.min(order.limit(), order.counted()))
                .reporting(this::onStep);
        switch (order.action()) {
            case MOVE -> bulk.moveTo(manager.queue(order.target()));
            case COPY -> bulk.copyTo(manager.queue(order.target()));
            case DELETE -> bulk.delete();
            case RESEND ->
                refused = bulk.matching(order.filter().isSafeToResend(unknown))
                        .resend()
                        .refused();
        }
        return this;
    }

    /** One that is moved between subqueues, or that a receiver gives back, keeps its lookup id, so no filter can leave it out. */
    private void refuseMoreThanCounted(MessageQueue queue) {
        AtomicLong matched = new AtomicLong();
        new Search(queue, order.filter(), false)
                .scan(0, () -> !cancelled, message -> matched.incrementAndGet() <= order.counted());
        onStep(0, 0);
        if (matched.get() > order.counted()) {
            throw new Problem(
                    409,
                    ErrorCode.POSITION_MISMATCH,
                    "more messages match than the " + order.counted()
                            + " that were counted, so none was touched; count them again");
        }
    }

    private void onStep(int moreExamined, int moreDone) {
        examined.addAndGet(moreExamined);
        if (done.addAndGet(moreDone) > 0 && examined.get() < total) {
            underWay.complete(this);
        }
        if (cancelled || Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
    }

    void onEnded(@Nullable Throwable failure) {
        boolean stopped = failure != null && failure.getCause() instanceof CancellationException;
        Problem cause = failure == null || stopped ? null : Problem.of(failure);
        problem = cause == null ? null : cause.getMessage();
        state = cause != null ? State.FAILED : stopped ? State.CANCELLED : State.DONE;
        if (cause != null && done.get() == 0) {
            underWay.completeExceptionally(cause);
        }
        underWay.complete(this);
    }

    void write(JsonGenerator json) {
        json.writeStringProperty("id", id.toString())
                .writeStringProperty(
                        "state",
                        state.name()
                                .toLowerCase(Locale.ROOT)) // First, so that the counts of one that has ended are final.
                .writeStringProperty("action", order.action().name().toLowerCase(Locale.ROOT))
                .writeStringProperty("queue", order.queue())
                .writeStringProperty("to", order.target().isEmpty() ? null : order.target())
                .writeStringProperty("machine", order.machine().isEmpty() ? null : order.machine())
                .writeStringProperty("user", caller.name())
                .writeStringProperty("started", started.toString())
                .writeNumberProperty("total", total)
                .writeNumberProperty("examined", examined.get())
                .writeNumberProperty("done", done.get())
                .writeNumberProperty("unknown", unknown.get())
                .writeStringProperty("problem", problem)
                .writeObjectPropertyStart("refused");
        refused.forEach(json::writeStringProperty);
        json.writeEndObject();
    }
}
