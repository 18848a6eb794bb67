package io.lanner.benchmarks;

import io.lanner.benchmarks.Bench.Rig;
import io.lanner.benchmarks.broker.Broker;
import io.lanner.benchmarks.load.Timing;
import io.lanner.benchmarks.report.Fields;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** W1 to W7 on one broker, which starts and warms up once. After a failure the other rows go on with a new one. */
final class SteadyRows {
    /** For connecting before a run and draining after it. */
    private static final Duration GRACE = Duration.ofSeconds(75);

    private static final Duration GRACE_PER_QUEUE = Duration.ofMillis(250);

    /** A broker may still be writing out the last row's acknowledgements, which would spoil its latency. */
    private static final long MAX_SETTLE_MS = 8000;

    private final Bench bench;
    private final Broker broker;
    private final List<Row> left;
    private Row blamed;

    private SteadyRows(Bench bench, Broker broker, List<Row> rows) {
        this.bench = bench;
        this.broker = broker;
        this.left = new ArrayList<>(rows);
        this.blamed = rows.get(0);
    }

    static void run(Bench bench, Broker broker, List<Row> candidates) throws IOException, InterruptedException {
        List<Row> rows = candidates.stream().filter(bench.options::wants).toList();
        if (!rows.isEmpty()) {
            new SteadyRows(bench, broker, rows).run();
        }
    }

    private void run() throws IOException, InterruptedException {
        while (!left.isEmpty()) {
            blamed = left.get(0);
            try (Rig rig = bench.rig(broker)) {
                System.err.println("rehearsing " + left + " on " + broker.name() + " (" + broker.setting() + ")");
                rig.server().start();
                rehearse(rig);
                measure(rig);
            } catch (IOException e) {
                bench.keep(blamed, broker, Fields.failure(e));
                left.remove(blamed);
            }
        }
    }

    /** All rows are rehearsed before any is measured, so that none meets code compiled for another alone. */
    private void rehearse(Rig rig) throws IOException, InterruptedException {
        // W7 is too slow to warm a JVM, and W3 takes the same path.
        List<Row> steps = new ArrayList<>(left);
        if (left.contains(Row.W7) && !left.contains(Row.W3)) {
            steps.add(steps.indexOf(Row.W7), Row.W3);
        }
        Timing share = new Timing(bench.options.rehearseMs() / steps.size(), 0);
        for (Row step : steps) {
            blamed = left.contains(step) ? step : Row.W7;
            call(rig, step, share);
        }
    }

    private void measure(Rig rig) throws IOException, InterruptedException {
        while (!left.isEmpty()) {
            blamed = left.get(0);
            if (blamed == Row.W7) {
                Thread.sleep(Math.min(MAX_SETTLE_MS, bench.options.rehearseMs()));
            }
            bench.keep(blamed, broker, call(rig, blamed, bench.options.timing()));
            left.remove(0);
        }
    }

    private Fields call(Rig rig, Row row, Timing timing) throws IOException, InterruptedException {
        Fields request = bench.options
                .request(row.toString())
                .with(timing.fields())
                .with("brokerPid", rig.server().pid());
        Duration grace = GRACE.plus(GRACE_PER_QUEUE.multipliedBy(bench.options.queues));
        return rig.client().call(request, grace.plusMillis(timing.totalMs()));
    }
}
