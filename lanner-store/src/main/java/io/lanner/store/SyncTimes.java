package io.lanner.store;

import io.lanner.core.Measures;
import java.util.ArrayList;
import java.util.List;

/** How long the log's writes have taken, each with its sync, since the start. Engine thread only. */
public final class SyncTimes {

    private static final long[] LIMITS_US = {
        100, 250, 500, 1000, 2500, 5000, 10_000, 25_000, 100_000, 500_000, 2_500_000
    };

    private final long[] counts = new long[LIMITS_US.length];
    private long count;
    private long totalNs;

    SyncTimes() {}

    void add(long tookNs) {
        count++;
        totalNs += tookNs;
        for (int i = counts.length - 1; i >= 0 && tookNs <= 1000 * LIMITS_US[i]; i--) {
            counts[i]++;
        }
    }

    Measures.Syncs histogram() {
        List<Measures.Bucket> buckets = new ArrayList<>();
        for (int i = 0; i < counts.length; i++) {
            buckets.add(new Measures.Bucket(1000 * LIMITS_US[i], counts[i]));
        }
        return new Measures.Syncs(buckets, count, totalNs);
    }
}
