package io.lanner.core;

import java.time.Instant;
import java.util.UUID;

/**
 * A queue at one moment. As in MSMQ, the counts of a queue include those of its subqueues, and not its journal's.
 *
 * @param formatName its address by id: {@code PUBLIC=} or {@code PRIVATE=}, or for any other queue its path
 * @param count all its messages, locked and scheduled ones too
 * @param bytes their bodies and properties
 * @param locked those that a receiver holds and has not yet committed
 * @param scheduled those whose delay has not yet ended
 */
public record QueueInfo(
        String path,
        UUID id,
        String formatName,
        QueueSettings settings,
        long count,
        long bytes,
        long locked,
        long scheduled,
        long journalCount,
        long journalBytes,
        Instant createTime,
        Instant lastModifyTime) {
    public boolean transactional() {
        return settings.transactional();
    }

    public String label() {
        return settings.label();
    }

    /** In bytes, or {@link QueueOptions#NO_QUOTA}. */
    public long quota() {
        return settings.quota();
    }

    /** The same under another path, as another machine sees it. Not part of the public API. */
    public QueueInfo at(String otherPath) {
        return new QueueInfo(
                otherPath,
                id,
                formatName,
                settings,
                count,
                bytes,
                locked,
                scheduled,
                journalCount,
                journalBytes,
                createTime,
                lastModifyTime);
    }
}
