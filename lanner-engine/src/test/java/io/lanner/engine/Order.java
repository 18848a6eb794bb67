package io.lanner.engine;

import static io.lanner.engine.Ledger.require;

import io.lanner.core.wire.LookupIds;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The part of the model that checks order: by priority, and within one by commit. */
final class Order {
    /** Each message is compared with this many, so that a long run does not take quadratic time. */
    private static final int COMPARED = 64;

    private final Map<String, ArrayDeque<Fate>> lastSeen = new HashMap<>();
    private final Map<String, Set<Fate>> neverHandedOut = new HashMap<>();

    void onSent(Fate fate) {
        neverHandedOut
                .computeIfAbsent(fate.queue, queue -> new LinkedHashSet<>())
                .add(fate);
    }

    void onFirstSight(Fate fate, boolean transactional) {
        int priority = LookupIds.priorityOf(fate.lookupId);
        require(priority == priorityOf(fate, transactional), () -> "has the wrong priority: " + fate);
        ArrayDeque<Fate> peers = lastSeen.computeIfAbsent(fate.queue + priority, band -> new ArrayDeque<>());
        for (Fate peer : peers) {
            Fate front = peer.lookupId < fate.lookupId ? peer : fate;
            Fate back = peer.lookupId < fate.lookupId ? fate : peer;
            require(!back.precedes(front), () -> front + " has overtaken " + back);
        }
        peers.add(fate);
        if (peers.size() > COMPARED) {
            peers.remove();
        }
    }

    static void checkSorted(List<Fate> batch) {
        for (int i = 1; i < batch.size(); i++) {
            require(batch.get(i - 1).lookupId < batch.get(i).lookupId, () -> "out of order: " + batch);
        }
    }

    /** Marks the messages that this receive should have taken first, if they were free. */
    void onReceived(String queue, boolean transactional, List<Fate> batch, long askedAt, long now) {
        Set<Fate> waiting = neverHandedOut.getOrDefault(queue, new LinkedHashSet<>());
        batch.forEach(waiting::remove);
        Fate last = batch.isEmpty() ? null : batch.get(batch.size() - 1);
        waiting.stream().limit(COMPARED).forEach(fate -> {
            if (fate.send.answeredAt < askedAt && (last == null || isAhead(fate, last, transactional))) {
                fate.passedOverAt = now;
            }
        });
        waiting.removeIf(fate -> fate.passedOverAt == now);
    }

    private static boolean isAhead(Fate fate, Fate other, boolean transactional) {
        int lead = priorityOf(fate, transactional) - priorityOf(other, transactional);
        return lead > 0 || (lead == 0 && fate.precedes(other));
    }

    private static int priorityOf(Fate fate, boolean transactional) {
        return transactional ? 0 : fate.envelope.priority();
    }
}
