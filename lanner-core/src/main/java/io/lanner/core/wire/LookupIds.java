package io.lanner.core.wire;

/** A lookup id is a band in the top byte, then a counter. The bands are the priorities, the most urgent first. */
public final class LookupIds {
    public static final int PRIORITIES = Envelope.MAX_PRIORITY + 1;

    /** Higher than any message's. */
    public static final long BEYOND = 1L << 62;

    private static final int BAND_SHIFT = 56;

    private LookupIds() {}

    public static long of(int priority, long counter) {
        return startOfBand(bandOfPriority(priority)) | counter;
    }

    public static int bandOfPriority(int priority) {
        return Envelope.MAX_PRIORITY - priority;
    }

    public static int bandOf(long lookupId) {
        return (int) (lookupId >>> BAND_SHIFT);
    }

    /** It rises with each message that enters any queue of a machine. */
    public static long counterOf(long lookupId) {
        return lookupId - startOfBand(bandOf(lookupId));
    }

    /** A band past the priorities counts as the lowest. */
    public static int priorityOf(long lookupId) {
        return Math.max(0, Envelope.MAX_PRIORITY - bandOf(lookupId));
    }

    public static long startOfBand(int band) {
        return (long) band << BAND_SHIFT;
    }

    public static long startOfNextBand(long lookupId) {
        return startOfBand(bandOf(lookupId) + 1);
    }
}
