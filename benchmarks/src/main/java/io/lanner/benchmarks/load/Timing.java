package io.lanner.benchmarks.load;

import io.lanner.benchmarks.report.Fields;

/** How long a workload runs before it is measured, and how long each measured window is. */
public record Timing(long warmMs, long windowMs) {
    static final int WINDOWS = 3;

    static Timing of(Fields request) {
        return new Timing(request.whole("warmMs"), request.whole("windowMs"));
    }

    public Fields fields() {
        return new Fields().with("warmMs", warmMs).with("windowMs", windowMs);
    }

    public long totalMs() {
        return warmMs + WINDOWS * windowMs;
    }
}
