package io.lanner.store;

/**
 * After a slow sync, holds the next one back for those whom it has just answered. Otherwise they come a moment too late for it, and callers
 * settle into two halves that each get every second sync. It ends as soon as they are back, so a lone caller never waits. Engine thread only.
 */
final class Gathering {
    private static final long LONGEST_NS = 3_000_000;
    private static final long LONGEST_LULL_NS = 500_000;

    private final Time time;
    private int waitingForOpen;
    private int waitingForClosed;
    private int expected;
    private long lullNs;
    private long endNs;
    private long untilNs;

    Gathering(Time time) {
        this.time = time;
    }

    /** The open batch is not to be closed before this; 0 if nobody is expected. */
    long untilNs() {
        return expected > 0 ? untilNs : 0;
    }

    void onWaiter(boolean forOpenBatch) {
        if (!forOpenBatch) {
            waitingForClosed++;
            return;
        }
        waitingForOpen++;
        if (expected > 0) {
            expected--;
            untilNs = Math.min(endNs, time.elapsedNs() + lullNs);
        }
    }

    void onClosed() {
        waitingForClosed += waitingForOpen;
        waitingForOpen = 0;
        expected = 0;
    }

    /** With a sync time of 0 nobody is waited for. */
    void onAllDurable(long syncNs) {
        expected = syncNs == 0 ? 0 : waitingForClosed;
        waitingForClosed = 0;
        if (expected > 0) {
            long nowNs = time.elapsedNs();
            lullNs = Math.min(syncNs / 4, LONGEST_LULL_NS);
            endNs = nowNs + Math.min(syncNs / 2, LONGEST_NS);
            untilNs = nowNs + lullNs;
        }
    }
}
