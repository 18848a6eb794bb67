package io.lanner.engine;

import io.lanner.core.Measures;
import io.lanner.core.wire.LookupIds;
import io.lanner.engine.access.Caller;
import io.lanner.engine.state.Item;
import io.lanner.store.Store;
import java.time.Instant;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.stream.LongStream;

/** Reads the engine's counters for monitoring. */
final class Gauges {
    private final Local local;

    Gauges(Local local) {
        this.local = local;
    }

    /** The queue of that path is among those that are described, if the caller may see it. */
    Measures read(Caller caller, String path) {
        Queue wanted = local.catalog().findByPath(path);
        Comparator<Queue> byClaim =
                Comparator.comparingLong(queue -> queue.equals(wanted) ? Long.MAX_VALUE : queue.count());
        PriorityQueue<Queue> deepest = new PriorityQueue<>(byClaim);
        long[] storedBytes = new long[Queue.Role.values().length];
        long deadLettered = 0;
        long waiting = 0;
        int shown = 0;
        for (Queue queue : local.catalog().all()) {
            deadLettered += queue.role == Queue.Role.DEAD_LETTERS ? queue.entered : 0;
            waiting += queue.role == Queue.Role.ORDINARY || queue.role == Queue.Role.OUTGOING ? queue.count() : 0;
            storedBytes[indexOf(queue.role)] += queue.stored.bytes();
            if (queue.role != Queue.Role.INTERNAL && local.guard().shows(caller, queue)) {
                if (++shown <= Measures.QUEUES) {
                    deepest.add(queue);
                } else if (byClaim.compare(queue, deepest.element()) > 0) {
                    deepest.remove();
                    deepest.add(queue);
                }
            }
        }
        long nowMs = local.context().time().wallMs();
        return new Measures(
                Instant.ofEpochMilli(nowMs),
                waiting,
                local.messages().arrived(),
                local.messages().received(),
                deadLettered,
                local.context().store().syncTimes(),
                disk(storedBytes),
                deepest.stream()
                        .sorted(Comparator.comparing(Queue::path))
                        .map(queue -> measure(queue, nowMs))
                        .toList(),
                shown - deepest.size());
    }

    private Measures.Disk disk(long[] storedBytes) {
        Store store = local.context().store();
        long known = LongStream.of(storedBytes).sum() - storedBytes[indexOf(Queue.Role.INTERNAL)];
        return new Measures.Disk(
                storedBytes[indexOf(Queue.Role.ORDINARY)],
                storedBytes[indexOf(Queue.Role.JOURNAL)],
                storedBytes[indexOf(Queue.Role.DEAD_LETTERS)],
                storedBytes[indexOf(Queue.Role.OUTGOING)],
                store.indexBytes(),
                store.reserveBytes(),
                Math.max(0, store.fileBytes() - store.indexBytes() - store.reserveBytes() - known));
    }

    @SuppressWarnings("EnumOrdinal") // It is never stored.
    private static int indexOf(Queue.Role role) {
        return role.ordinal();
    }

    /** Looks only at the head of each priority, so that the depth costs nothing. */
    private static Measures.OfQueue measure(Queue queue, long nowMs) {
        long oldestMs = nowMs;
        for (Item head = queue.ceiling(0);
                head != null;
                head = queue.ceiling(LookupIds.startOfNextBand(head.lookupId()))) {
            oldestMs = Math.min(oldestMs, head.arrivedMs());
        }
        return new Measures.OfQueue(
                queue.path(),
                queue.role == Queue.Role.OUTGOING,
                queue.count(),
                queue.stored.bytes() + queue.express.bytes(),
                queue.locks.size(),
                nowMs - oldestMs,
                queue.entered,
                queue.received);
    }
}
