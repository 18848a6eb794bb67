package io.lanner.core;

import java.time.Instant;
import java.util.UUID;

/**
 * A queue at one moment. As in MSMQ, the counts of a queue include those of its subqueues.
 *
 * @param quota in bytes, or {@link QueueOptions#NO_QUOTA}
 * @param count all its messages, locked ones too
 * @param bytes their bodies and properties
 * @param locked those that a receiver holds and has not yet committed
 */
public record QueueInfo(
        String path,
        UUID id,
        boolean transactional,
        String label,
        long quota,
        long count,
        long bytes,
        long locked,
        Instant createTime,
        Instant lastModifyTime) {
    /** The same under another path, as another machine sees it. */
    public QueueInfo at(String otherPath) {
        return new QueueInfo(
                otherPath, id, transactional, label, quota, count, bytes, locked, createTime, lastModifyTime);
    }
}
