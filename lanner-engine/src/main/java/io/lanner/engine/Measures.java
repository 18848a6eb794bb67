package io.lanner.engine;

import io.lanner.core.wire.LookupIds;
import io.lanner.engine.state.Item;
import io.lanner.store.SyncTimes;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * What monitoring is told of an engine. Counts run from its start, and none is stored.
 *
 * @param queues the deepest, by path
 * @param omittedQueues how many more there are
 */
public record Measures(
        long arrived,
        long received,
        long deadLettered,
        SyncTimes.Histogram syncs,
        List<OfQueue> queues,
        int omittedQueues) {
    /** One queue, without its subqueues. The age is 0 if it is empty. */
    public record OfQueue(
            String path,
            boolean outgoing,
            long count,
            long bytes,
            long locked,
            long oldestAgeMs,
            long entered,
            long received) {}

    static Measures take(Parts parts, int mostQueues) {
        PriorityQueue<Queue> deepest = new PriorityQueue<>(Comparator.comparingLong(Queue::count));
        int omitted = 0;
        long deadLettered = 0;
        for (Queue queue : parts.catalog().all()) {
            deadLettered += queue.role == Queue.Role.DEAD_LETTERS ? queue.entered : 0;
            if (queue.role == Queue.Role.INTERNAL) {
                continue;
            }
            if (deepest.size() == mostQueues) {
                omitted++;
                if (queue.count() <= deepest.element().count()) {
                    continue;
                }
                deepest.remove();
            }
            deepest.add(queue);
        }
        long nowMs = parts.context().time().wallMs();
        return new Measures(
                parts.messages().arrived(),
                parts.messages().received(),
                deadLettered,
                parts.context().store().syncTimes(),
                deepest.stream()
                        .sorted(Comparator.comparing(Queue::path))
                        .map(queue -> measure(queue, nowMs))
                        .toList(),
                omitted);
    }

    /** Looks only at the head of each priority, so that the depth costs nothing. */
    private static OfQueue measure(Queue queue, long nowMs) {
        long oldestMs = nowMs;
        for (Item head = queue.ceiling(0);
                head != null;
                head = queue.ceiling(LookupIds.startOfNextBand(head.lookupId()))) {
            oldestMs = Math.min(oldestMs, head.arrivedMs());
        }
        return new OfQueue(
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
