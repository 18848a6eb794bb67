package io.lanner.engine;

import java.util.ArrayDeque;

/** How much of an {@link Outflow} is in flight, and how much may be. */
final class Window {
    /** Fills a link of 200 Mbit/s with a round trip of 600 ms. What is in flight takes no memory here. */
    private static final long LARGEST_BYTES = 16 << 20;

    /** After a full destination, so that little is sent in vain. It doubles with each receipt. */
    private static final long SMALLEST_BYTES = 8 << 10;

    /** A frame in flight: its last message, and all the bytes sent up to there. */
    private record Sent(long lookupId, long totalBytes) {}

    private final ArrayDeque<Sent> inFlight = new ArrayDeque<>(0);
    private long sentBytes;
    private long receiptedBytes;
    private long sizeBytes = LARGEST_BYTES;

    long sizeBytes() {
        return sizeBytes;
    }

    boolean isEmpty() {
        return inFlight.isEmpty();
    }

    boolean isFull() {
        return sentBytes - receiptedBytes >= sizeBytes;
    }

    void onSent(long lastLookupId, long bytes) {
        sentBytes += bytes;
        inFlight.add(new Sent(lastLookupId, sentBytes));
    }

    /** Forgets the frames that end at or before that message, and says whether that made room. */
    boolean forgetThrough(long lookupId) {
        long before = receiptedBytes;
        while (!inFlight.isEmpty() && inFlight.getFirst().lookupId() <= lookupId) {
            receiptedBytes = inFlight.remove().totalBytes();
        }
        return receiptedBytes > before;
    }

    /** Its size stays. */
    void forgetAll() {
        inFlight.clear();
        receiptedBytes = sentBytes;
    }

    void grow() {
        sizeBytes = Math.min(LARGEST_BYTES, 2 * sizeBytes);
    }

    void shrink() {
        sizeBytes = SMALLEST_BYTES;
    }
}
