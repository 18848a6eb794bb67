package io.lanner.http;

import io.lanner.engine.access.Caller;
import io.lanner.gateway.Gates;
import io.vertx.core.Vertx;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Gives each credential that is in use a {@link GatePool} of its own, so that the engine knows whom it works for. */
final class Pools {
    /** A pool that nobody has used at this many looks in a row is closed. */
    private static final int IDLE_LOOKS = 10;

    final Gates gates;
    final Executor thread;
    final Vertx vertx;

    /** Of all pools together. */
    int largeUploads;

    private final Map<Caller, GatePool> all = new HashMap<>();

    Pools(Gates gates, Executor thread, Vertx vertx) {
        this.gates = gates;
        this.thread = thread;
        this.vertx = vertx;
    }

    GatePool of(Caller caller) {
        GatePool pool = all.computeIfAbsent(caller, key -> new GatePool(this, caller));
        pool.idleLooks = 0;
        return pool;
    }

    void checkRunning() {
        if (gates.host().inside().engine().stopped().isDone()) {
            throw Problem.stopped();
        }
    }

    void closeIdle() {
        for (GatePool pool : List.copyOf(all.values())) {
            if (pool.users == 0 && ++pool.idleLooks >= IDLE_LOOKS) {
                all.remove(pool.caller);
                CompletableFuture<?> unused = pool.close();
            }
        }
    }

    /** Completes when what they held is back. */
    CompletableFuture<Void> close() {
        return CompletableFuture.allOf(
                all.values().stream().map(GatePool::close).toArray(CompletableFuture<?>[]::new));
    }
}
