package io.lanner.amqp;

import io.lanner.core.wire.Selector;
import io.lanner.gateway.Found;
import io.lanner.gateway.Gate;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Where a consumer's messages come from. It has one read under way at most. */
abstract class Feed {
    /** With {@code exhausted}, the queue has nothing for it now. Otherwise an empty batch means only that it should be asked again. */
    record Batch(List<Found> found, boolean exhausted) {}

    final Gate gate;
    final String path;
    private Gate.@Nullable Read read;

    Feed(Gate gate, String path) {
        this.gate = gate;
        this.path = path;
    }

    /** Those that the engine can find by itself. */
    static Feed of(Gate gate, String path, Selector selector) {
        return new Feed(gate, path) {
            @Override
            CompletableFuture<Batch> next(int max, boolean waits) {
                return track(gate.receive(path, selector, max, waits ? Long.MAX_VALUE : 0), waits)
                        .thenApply(found -> new Batch(found, found.isEmpty() && !waits));
            }
        };
    }

    abstract CompletableFuture<Batch> next(int max, boolean waits);

    /** Messages that it has passed may be wanted now. */
    void rewind() {}

    /** Takes back messages that could not be sent after all. */
    void putBack(List<Found> unsent) {
        gate.giveBack(unsent, false);
        rewind();
    }

    void stopWaiting() {
        if (read != null) {
            read.cancel();
            read = null;
        }
    }

    /** A read that does not wait is left alone: cancelled, it would answer that a full queue is empty. */
    final CompletableFuture<List<Found>> track(Gate.Read started, boolean waits) {
        read = waits ? started : null;
        return started.result();
    }
}
