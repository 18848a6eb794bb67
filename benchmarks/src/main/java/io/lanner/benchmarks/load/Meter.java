package io.lanner.benchmarks.load;

import io.lanner.benchmarks.report.Fields;
import java.io.IOException;
import java.util.function.LongSupplier;

/** Samples a counter over consecutive windows, and notes who used the processors meanwhile. */
record Meter(Timing timing, long brokerPid) {
    Fields measure(LongSupplier counter, Crew crew, Runnable onWarm) throws IOException, InterruptedException {
        crew.watch(timing.warmMs());
        if (timing.windowMs() == 0) {
            return new Fields();
        }
        onWarm.run();
        CpuSample start = CpuSample.take(brokerPid);
        double[] rates = new double[Timing.WINDOWS];
        for (int i = 0; i < rates.length; i++) {
            long startNs = System.nanoTime();
            long before = counter.getAsLong();
            crew.watch(timing.windowMs());
            rates[i] = (counter.getAsLong() - before) * 1e9 / (System.nanoTime() - startNs);
        }
        return new Fields()
                .withSamples("rate", rates)
                .with(CpuSample.take(brokerPid).since(start));
    }
}
