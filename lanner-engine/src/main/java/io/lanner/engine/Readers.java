package io.lanner.engine;

import io.lanner.core.wire.MessageKeys;
import io.lanner.engine.access.Caller;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who waits at one queue, and the pace at which it is being read. */
final class Readers {
    /** Those that take from the front, served first come, first served. */
    final Set<Waiter> takers = new LinkedHashSet<>();

    /** Those that peek, or want one message in particular. Each has its own place in the queue. */
    final Set<Waiter> lookers = new LinkedHashSet<>();

    /** Lookers that found nothing under their key, by its hash. They are not asked again until such a message is free. */
    private final Map<Integer, Set<Waiter>> asleep = new HashMap<>();

    /** Who has the sole right to receive, and under what number. */
    @Nullable
    Connection claimant;

    long claim;

    @Nullable
    Caller claimer;

    /** The last that was given up, which a receive that was already on its way must not take up again. */
    long closedClaim;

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

    /** How many free messages the horizon may cover. */
    int ahead;

    /** Whether a busy reader took all there was, and fewer than {@link #ahead} have come since. */
    boolean caughtUp;

    long lastDeliveryNs;

    boolean isEmpty() {
        return takers.isEmpty() && lookers.isEmpty() && asleep.isEmpty();
    }

    /** A copy. */
    List<Waiter> all() {
        List<Waiter> all = new ArrayList<>(takers);
        all.addAll(lookers);
        asleep.values().forEach(all::addAll);
        return all;
    }

    void add(Waiter waiter) {
        (waiter.isTaker() ? takers : lookers).add(waiter);
    }

    void remove(Waiter waiter) {
        if (!(waiter.isTaker() ? takers : lookers).remove(waiter)) {
            asleep.computeIfPresent(
                    waiter.hash, (hash, alike) -> alike.remove(waiter) && alike.isEmpty() ? null : alike);
        }
    }

    void putToSleep(Waiter looker) {
        lookers.remove(looker);
        asleep.computeIfAbsent(looker.hash, hash -> new LinkedHashSet<>()).add(looker);
    }

    /** Wakes those that wait for either of a message's keys. */
    void onFree(long keys) {
        if (!asleep.isEmpty()) {
            wake(MessageKeys.idHash(keys));
            wake(MessageKeys.correlationHash(keys));
        }
    }

    void wake(int hash) {
        Set<Waiter> alike = asleep.remove(hash);
        if (alike != null) {
            lookers.addAll(alike);
        }
    }
}
