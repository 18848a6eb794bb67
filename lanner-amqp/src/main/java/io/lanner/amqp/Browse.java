package io.lanner.amqp;

import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Selector;
import io.lanner.gateway.Found;
import io.lanner.gateway.Gate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** Shows each message that passes a test once, the most urgent first, and locks none. */
final class Browse extends Feed {
    private static final int LARGEST_PAGE = 1024;

    private final Predicate<Found> test;
    private final long waitMs;

    /** The last lookup id that it has passed, in each priority. */
    private final List<Long> passed = new ArrayList<>(Collections.nCopies(LookupIds.PRIORITIES, 0L));

    private int skipped;

    Browse(Gate gate, String path, Predicate<Found> test, long waitMs) {
        super(gate, path);
        this.test = test;
        this.waitMs = waitMs;
    }

    /** Only while it has no read under way. */
    void restart() {
        Collections.fill(passed, 0L);
        skipped = 0;
    }

    int skipped() {
        return skipped;
    }

    @Override
    CompletableFuture<Batch> next(int max, boolean waits) {
        int size = Math.min(LARGEST_PAGE, max + Math.min(skipped, LARGEST_PAGE));
        return track(gate.peek(path, new Selector.Unseen(List.copyOf(passed), 0), size, waits ? waitMs : 0), waits)
                .thenApply(page -> new Batch(pick(page, max), page.isEmpty() && !waits));
    }

    private List<Found> pick(List<Found> page, int max) {
        List<Found> picked = new ArrayList<>();
        for (int i = 0; i < page.size() && picked.size() < max; i++) {
            Found found = page.get(i);
            passed.set(LookupIds.bandOf(found.lookupId()), found.lookupId());
            if (test.test(found)) {
                picked.add(found);
            } else {
                skipped++;
            }
        }
        return picked;
    }

    /** A page is of one priority. */
    @Override
    void putBack(List<Found> unsent) {
        passed.set(LookupIds.bandOf(unsent.get(0).lookupId()), unsent.get(0).lookupId() - 1);
    }
}
