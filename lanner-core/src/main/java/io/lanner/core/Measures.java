package io.lanner.core;

import java.time.Instant;
import java.util.List;

/**
 * What monitoring is told of a queue manager. Totals run from its start, and none is stored.
 * @param waiting messages in ordinary and outgoing queues
 * @param arrived messages that have reached an ordinary queue
 * @param received receives that were committed
 * @param queues the deepest of those that the user may see, by path
 * @param omittedQueues how many more there are
 */
public record Measures(
        Instant time,
        long waiting,
        long arrived,
        long received,
        long deadLettered,
        Syncs syncs,
        Disk disk,
        List<OfQueue> queues,
        int omittedQueues) {
    /** The most queues that are described at once. */
    public static final int QUEUES = 1000;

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

    /** How long the log's writes have taken, each with its sync. */
    public record Syncs(List<Bucket> buckets, long count, long totalNs) {}

    /** How many took no longer than a limit. */
    public record Bucket(long limitNs, long count) {}

    /**
     * The bytes on disk, by purpose. A message that several queues share counts in each.
     *
     * @param reserve what is set aside for a full disk, or for the log to grow into
     * @param unreclaimed the rest of the store's files: headers, and the space of messages that have gone
     */
    public record Disk(
            long queues,
            long journals,
            long deadLetters,
            long outgoing,
            long indexes,
            long reserve,
            long unreclaimed) {}
}
