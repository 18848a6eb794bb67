package io.lanner.benchmarks.load;

import io.lanner.benchmarks.report.Fields;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** Rates that are measured in turn, so that a drift of the machine meets them all. The first turns only warm up. */
final class Turns {
    private static final int WARMING = 3;
    private static final int KEPT = 5;

    interface Step {
        void run() throws Exception;
    }

    private final Map<String, List<Double>> rates = new LinkedHashMap<>();

    Fields repeat(Step turn) throws Exception {
        for (int number = 0; number < WARMING + KEPT; number++) {
            turn.run();
        }
        Fields figures = new Fields();
        rates.forEach((name, all) -> figures.withSamples(
                name, all.stream().skip(WARMING).mapToDouble(rate -> rate).toArray()));
        return figures;
    }

    void time(String name, int count, Step work) throws Exception {
        long startNs = System.nanoTime();
        work.run();
        rates.computeIfAbsent(name, none -> new ArrayList<>()).add(count * 1e9 / (System.nanoTime() - startNs));
    }

    /** For work that a server does by itself. It is timed from its first sign. */
    void watch(String name, int count, LongSupplier done) throws Exception {
        Trio.await(name + " to begin", () -> done.getAsLong() > 0);
        time(name, count - (int) done.getAsLong(), () -> Trio.await(name + " to end", () -> done.getAsLong() >= count));
    }
}
