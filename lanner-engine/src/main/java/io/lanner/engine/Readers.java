package io.lanner.engine;

import java.util.LinkedHashSet;
import java.util.Set;

/** Who waits at one queue, and the pace at which it is being read. */
final class Readers {
    /** Those that take from the front, served first come, first served. */
    final Set<Waiter> takers = new LinkedHashSet<>();

    /** Those that peek, or want one message in particular. Each has its own place in the queue. */
    final Set<Waiter> lookers = new LinkedHashSet<>();

    /** Whether a taker's time may have run out, so that the line is worth walking although the queue is empty. */
    boolean hasExpired;

    boolean fetching;

    /** How many records the next cold read brings, and the last that the one before brought. */
    int readAhead = 1;

    long lastFetched;

    /** A stored message within the horizon may be handed out once this batch is durable. */
    long horizonBatch;

    /** Messages handed out since the queue last lay idle or delivered a repeat. */
    long streak;

    long lastDeliveryNs;

    boolean isEmpty() {
        return takers.isEmpty() && lookers.isEmpty();
    }
}
