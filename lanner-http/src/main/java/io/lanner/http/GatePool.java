package io.lanner.http;

import io.lanner.core.MessageQueueException;
import io.lanner.engine.access.Caller;
import io.lanner.engine.access.Origin;
import io.lanner.gateway.Gate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The gates that the requests of one credential share. One that the engine has ended is replaced at its next use. */
final class GatePool {
    /** A little under what the engine lets one gate wait for: on this machine, and on others. */
    private static final int LOCAL_READS = 4000;

    private static final int REMOTE_READS = 60;

    private static final Origin ORIGIN = new Origin("http", "", false, "");

    /** A gate, and how many of its reads are unanswered. */
    final class Lane {
        private @Nullable Gate gate;
        private int localReads;
        private int remoteReads;

        Gate gate() {
            if (gate == null) {
                gate = open(() -> gate = null);
            }
            return gate;
        }

        /** Whether its unanswered reads are below a share of the limit. */
        boolean hasRoom(boolean local, double share) {
            return local ? localReads < LOCAL_READS * share : remoteReads < REMOTE_READS * share;
        }

        /** Counts a read until its result comes, which is before the returned one does. */
        <T> CompletableFuture<T> count(boolean local, CompletableFuture<T> read) {
            add(local, 1);
            return read.whenComplete((result, failure) -> add(local, -1));
        }

        private void add(boolean local, int change) {
            localReads += local ? change : 0;
            remoteReads += local ? 0 : change;
        }
    }

    /** It holds every lease, since a transaction can remove only what its own gate holds. */
    final Lane leasing = new Lane();

    final Lane sending = new Lane();

    final Caller caller;
    final Polls polls;

    /** Its requests that are under way, and its leases. */
    int users;

    int idleLooks;

    private final Pools pools;
    private final List<Lane> looking = new ArrayList<>();
    private final Set<Gate> open = new HashSet<>();

    GatePool(Pools pools, Caller caller) {
        this.pools = pools;
        this.caller = caller;
        this.polls = new Polls(pools.vertx, this);
    }

    /** Any other form may mean another machine's queue. */
    static boolean isLocal(String path) {
        return path.startsWith("./");
    }

    Executor thread() {
        return pools.thread;
    }

    /** For a read that locks nothing. The connections bound how many there come to be. */
    Lane looking(boolean local) {
        for (Lane lane : looking) {
            if (lane.hasRoom(local, 1)) {
                return lane;
            }
        }
        Lane another = new Lane();
        looking.add(another);
        return another;
    }

    /** The end of a large upload holds up its gate, so it has one to itself. Closing that discards what was not sent. */
    Gate forLargeUpload(Exchange exchange) {
        if (pools.largeUploads >= Bounds.LARGE_UPLOADS) {
            throw Problem.busy(Bounds.LARGE_UPLOADS, "large uploads at once");
        }
        Gate gate = open(() -> {});
        pools.largeUploads++;
        exchange.atEnd(delivered -> {
            pools.largeUploads--;
            open.remove(gate);
            CompletableFuture<?> unused = gate.close();
        });
        return gate;
    }

    boolean isOpen(Gate gate) {
        return open.contains(gate);
    }

    private Gate open(Runnable onLost) {
        CompletableFuture<MessageQueueException> lost = new CompletableFuture<>();
        Gate gate = pools.gates.open(caller, ORIGIN, pools.thread, lost::complete);
        // Checked second: a gate that was opened before the stop is ended by the engine, and a later one hangs.
        pools.checkRunning();
        open.add(gate);
        CompletableFuture<?> unused = lost.thenRun(() -> {
            open.remove(gate);
            onLost.run();
        });
        return gate;
    }

    /** Completes when what they held is back. */
    CompletableFuture<Void> close() {
        return CompletableFuture.allOf(open.stream().map(Gate::close).toArray(CompletableFuture<?>[]::new));
    }
}
