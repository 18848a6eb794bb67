package io.lanner.amqp;

import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Selector;
import io.lanner.gateway.Found;
import io.lanner.gateway.Gate;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Shows each message that passes a test once, the most urgent first, and locks none. */
final class Browse extends Feed {
    private static final int LARGEST_PAGE = 1024;
    private static final Executor SELECTING = new ThreadPoolExecutor(
            0, 1, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), new DefaultThreadFactory("lanner-selectors", true));

    private final @Nullable Predicate<Found> test;
    private final long waitMs;

    /** The last lookup id that it has passed, in each priority. */
    private final List<Long> passed = new ArrayList<>(Collections.nCopies(LookupIds.PRIORITIES, 0L));

    private int skipped;

    Browse(Gate gate, String path, @Nullable Predicate<Found> test, long waitMs) {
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
                .thenCompose(page -> judge(page, max)
                        .thenApply(verdicts -> new Batch(pick(page, verdicts), page.isEmpty() && !waits)));
    }

    /** A selector's cost is the client's choice, so it is kept off the gate's thread. */
    private CompletableFuture<List<Boolean>> judge(List<Found> page, int max) {
        Predicate<Found> selector = test;
        if (selector == null || page.isEmpty()) {
            return CompletableFuture.completedFuture(Collections.nCopies(Math.min(max, page.size()), true));
        }
        return CompletableFuture.supplyAsync(() -> verdicts(page, selector, max), SELECTING)
                .thenApplyAsync(verdicts -> verdicts, gate.thread());
    }

    /** Only until enough have passed, since the next page begins there. */
    private static List<Boolean> verdicts(List<Found> page, Predicate<Found> selector, int max) {
        List<Boolean> verdicts = new ArrayList<>();
        for (int passes = 0; passes < max && verdicts.size() < page.size(); ) {
            boolean verdict = selector.test(page.get(verdicts.size()));
            verdicts.add(verdict);
            passes += verdict ? 1 : 0;
        }
        return verdicts;
    }

    private List<Found> pick(List<Found> page, List<Boolean> verdicts) {
        List<Found> picked = new ArrayList<>();
        for (int i = 0; i < verdicts.size(); i++) {
            Found found = page.get(i);
            passed.set(LookupIds.bandOf(found.lookupId()), found.lookupId());
            if (verdicts.get(i)) {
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
