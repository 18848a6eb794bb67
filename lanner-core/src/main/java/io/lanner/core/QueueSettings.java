package io.lanner.core;

import java.time.Duration;
import java.util.UUID;

/**
 * What has been set for a queue.
 *
 * @param quota in bytes, for the queue and its subqueues; or {@link QueueOptions#NO_QUOTA}
 * @param category the application's own tag
 * @param basePriority of a public queue: other machines send to those with a higher one first
 * @param journal whether a copy of each received message is kept in the queue's journal
 * @param journalQuota in bytes; past it, the journal's oldest copies go
 * @param journalAge how long a copy is kept
 * @param authenticate whether it takes only signed messages
 */
public record QueueSettings(
        boolean transactional,
        String label,
        long quota,
        UUID category,
        int basePriority,
        boolean journal,
        long journalQuota,
        Duration journalAge,
        boolean authenticate,
        Privacy privacy) {
    public static final QueueSettings DEFAULTS = new QueueSettings(
            false,
            "",
            QueueOptions.NO_QUOTA,
            new UUID(0, 0),
            0,
            false,
            1L << 30,
            Duration.ofDays(30),
            false,
            Privacy.OPTIONAL);
}
