package io.lanner.http;

import io.lanner.core.MessageQueueException;
import io.lanner.gateway.Gate;
import io.lanner.gateway.Gates;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The gates that requests share. One that the engine has ended is replaced at its next use. */
final class GatePool {
    /** A little under what the engine lets one gate wait for: on this machine, and on others. */
    private static final int LOCAL_READS = 4000;

    private static final int REMOTE_READS = 60;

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

    private final Gates gates;
    private final Executor thread;
    private final List<Lane> looking = new ArrayList<>();
    private final Set<Gate> open = new HashSet<>();
    private int uploads;

    GatePool(Gates gates, Executor thread) {
        this.gates = gates;
        this.thread = thread;
    }

    /** Any other form may mean another machine's queue. */
    static boolean isLocal(String path) {
        return path.startsWith("./");
    }

    Executor thread() {
        return thread;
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
        if (uploads >= Bounds.LARGE_UPLOADS) {
            throw Problem.busy(Bounds.LARGE_UPLOADS, "large uploads at once");
        }
        Gate gate = open(() -> {});
        uploads++;
        exchange.atEnd(delivered -> {
            uploads--;
            open.remove(gate);
            CompletableFuture<?> unused = gate.close();
        });
        return gate;
    }

    void checkRunning() {
        if (gates.host().inside().engine().stopped().isDone()) {
            throw Problem.stopped();
        }
    }

    boolean isOpen(Gate gate) {
        return open.contains(gate);
    }

    private Gate open(Runnable onLost) {
        CompletableFuture<MessageQueueException> lost = new CompletableFuture<>();
        Gate gate = gates.open(thread, lost::complete);
        checkRunning(); // Checked second: a gate that was opened before the stop is ended by the engine, and a later
        // one hangs.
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
