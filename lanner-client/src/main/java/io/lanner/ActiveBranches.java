package io.lanner;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One client's branches of external transactions that are not yet prepared, and their timeouts. Thread-safe. */
final class ActiveBranches {
    private static final long SWEEP_MS = 250;

    /** One that timed out is kept this long, so that its coordinator can be told why. */
    private static final long MEMORY_NS = Duration.ofHours(1).toNanos();

    static final class Branch {
        final OpenTransaction transaction;

        /** How many resources are in the middle of working on it, suspended ones included. */
        final AtomicInteger associations = new AtomicInteger();

        volatile boolean timedOut;

        private final long startedNs = System.nanoTime();
        private final long timeoutNs;

        /** A timeout of zero is none. */
        Branch(OpenTransaction transaction, int timeoutSeconds) {
            this.transaction = transaction;
            this.timeoutNs = TimeUnit.SECONDS.toNanos(timeoutSeconds);
        }
    }

    private final Map<BranchId, Branch> all = new ConcurrentHashMap<>();
    private final AtomicBoolean sweeping = new AtomicBoolean();
    private final Executor executor;

    ActiveBranches(Executor executor) {
        this.executor = executor;
    }

    /** False if the id is in use. */
    boolean add(BranchId id, Branch branch) {
        boolean added = all.putIfAbsent(id, branch) == null;
        if (branch.timeoutNs > 0) {
            sweepSoon();
        }
        return added;
    }

    @Nullable
    Branch find(BranchId id) {
        return all.get(id);
    }

    @Nullable
    Branch remove(BranchId id) {
        return all.remove(id);
    }

    private void sweepSoon() {
        if (!sweeping.getAndSet(true)) {
            CompletableFuture.delayedExecutor(SWEEP_MS, TimeUnit.MILLISECONDS, executor)
                    .execute(this::sweep);
        }
    }

    private void sweep() {
        sweeping.set(false);
        all.forEach((id, branch) -> {
            long lateNs = System.nanoTime() - branch.startedNs - branch.timeoutNs;
            if (branch.timeoutNs > 0 && lateNs > MEMORY_NS) {
                all.remove(id);
            } else if (branch.timeoutNs > 0) {
                sweepSoon();
                if (lateNs > 0 && !branch.timedOut) {
                    branch.timedOut = true;
                    branch.transaction.abortIfPending();
                }
            }
        });
    }
}
