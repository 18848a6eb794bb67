package io.lanner.amqp;

import io.lanner.core.wire.Selector;
import io.lanner.gateway.Found;
import io.lanner.gateway.Gate;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Takes the messages that pass a selector. Now and then it starts again from the front, for those that were locked as it passed. */
final class Sieve extends Feed {
    private static final long SHORTEST_ROUND_MS = 2000;

    /** The more it has had to skip, the longer a round. */
    private static final int SKIPPED_PER_MS = 20;

    private final Browse browse;

    /** Those that have passed and are not yet locked, ascending. */
    private List<Long> wanted = List.of();

    private boolean hasReachedEnd;
    private long reachedEndNs;
    private boolean rewinds;

    Sieve(Gate gate, String path, Predicate<Found> selector) {
        super(gate, path);
        this.browse = new Browse(gate, path, selector, SHORTEST_ROUND_MS);
    }

    @Override
    CompletableFuture<Batch> next(int max, boolean waits) {
        if (rewinds || isRoundOver()) {
            rewinds = false;
            hasReachedEnd = false;
            wanted = List.of();
            browse.restart();
        }
        if (!wanted.isEmpty()) {
            return gate.receive(path, new Selector.Among(wanted), max, 0)
                    .result()
                    .thenApply(this::onLocked);
        }
        return browse.next(max, waits && hasReachedEnd).thenApply(seen -> {
            wanted = seen.found().stream().map(Found::lookupId).toList();
            if (seen.exhausted() && !hasReachedEnd) {
                hasReachedEnd = true;
                reachedEndNs = System.nanoTime();
            }
            return new Batch(List.of(), seen.exhausted() && !waits && !rewinds);
        });
    }

    /** It is timed from the queue's end, or a slow pass would never get there. */
    private boolean isRoundOver() {
        return hasReachedEnd
                && TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - reachedEndNs)
                        > SHORTEST_ROUND_MS + browse.skipped() / SKIPPED_PER_MS;
    }

    private Batch onLocked(List<Found> locked) {
        long last = locked.isEmpty()
                ? Long.MAX_VALUE
                : locked.get(locked.size() - 1).lookupId();
        wanted = wanted.stream().filter(lookupId -> lookupId > last).toList();
        return new Batch(locked, false);
    }

    @Override
    void rewind() {
        rewinds = true;
        stopWaiting();
    }

    @Override
    void stopWaiting() {
        browse.stopWaiting();
    }
}
