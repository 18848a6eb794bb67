package io.lanner.cluster;

import io.lanner.engine.link.Consensus;
import io.lanner.engine.link.Consensus.Outcome;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.ratis.protocol.ClientId;
import org.apache.ratis.protocol.RaftClientReply;
import org.jspecify.annotations.Nullable;

/** Hands proposals to Ratis in order, on a thread of their own, since even its asynchronous call can block. */
@SuppressWarnings("FutureReturnValueIgnored") // Every outcome comes, if only by its timeout, and never as a failure.
final class Proposals {
    /** A little short of ten seconds, by when the answer is due. */
    private static final long TIMEOUT_MS = 9500;

    private static final int MOST_OPEN = 1024;
    private static final int MOST_OPEN_BYTES = 16 << 20;

    private final RaftNode node;
    private final BooleanSupplier leads;
    private final ExecutorService thread = Threads.serial("lanner-council-proposals", MOST_OPEN);
    private final Map<Long, CompletableFuture<Outcome>> open = new ConcurrentHashMap<>();
    private final Semaphore room = new Semaphore(MOST_OPEN_BYTES);
    private final ClientId client = ClientId.randomId();
    private final AtomicLong numbers = new AtomicLong();

    Proposals(RaftNode node, BooleanSupplier leads) {
        this.node = node;
        this.leads = leads;
    }

    void propose(Entry entry, Consumer<Outcome> then) {
        int length = entry.amendment().length();
        int weight = Math.max(length, MOST_OPEN_BYTES / MOST_OPEN);
        if (length > Consensus.AMENDMENT_BYTES || !room.tryAcquire(weight)) {
            then.accept(Outcome.NOT_TAKEN);
            return;
        }
        byte[] encoded = entry.encode();
        CompletableFuture<Outcome> outcome = new CompletableFuture<>();
        long number = numbers.incrementAndGet();
        open.put(number, outcome);
        outcome.completeOnTimeout(Outcome.UNKNOWN, TIMEOUT_MS, TimeUnit.MILLISECONDS)
                .thenAccept(result -> {
                    open.remove(number);
                    room.release(weight);
                    then.accept(result);
                });
        try {
            thread.execute(() -> submit(number, encoded, outcome));
        } catch (RejectedExecutionException fullOrStopped) {
            outcome.complete(Outcome.NOT_TAKEN);
        }
    }

    private void submit(long number, byte[] entry, CompletableFuture<Outcome> outcome) {
        if (outcome.isDone() || !leads.getAsBoolean()) {
            outcome.complete(Outcome.NOT_TAKEN);
            return;
        }
        try {
            node.division
                    .getRaftServer()
                    .submitClientRequestAsync(node.write(client, number, entry))
                    .whenComplete((reply, failure) -> outcome.complete(outcomeOf(reply)));
        } catch (IOException | RuntimeException e) {
            outcome.complete(Outcome.UNKNOWN);
        }
    }

    /** Ratis refuses in the same words before it has logged an entry and after, so a refusal proves nothing. */
    private static Outcome outcomeOf(@Nullable RaftClientReply reply) {
        if (reply == null || !reply.isSuccess()) {
            return Outcome.UNKNOWN;
        }
        return AgreedVersion.isAgreed(reply.getMessage()) ? Outcome.AGREED : Outcome.NOT_TAKEN;
    }

    void close() {
        Threads.finish(thread);
        open.values().forEach(outcome -> outcome.complete(Outcome.UNKNOWN));
    }
}
