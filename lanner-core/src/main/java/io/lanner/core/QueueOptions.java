package io.lanner.core;

import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What is asked of a queue. Immutable. Whatever is not stated is left to its default, or as it is. */
public final class QueueOptions {
    /** The quota of a queue that has none. */
    public static final long NO_QUOTA = Long.MAX_VALUE;

    private final @Nullable Boolean transactional;
    private final @Nullable String label;
    private final @Nullable Long quotaBytes;

    private QueueOptions(@Nullable Boolean transactional, @Nullable String label, @Nullable Long quotaBytes) {
        this.transactional = transactional;
        this.label = label;
        this.quotaBytes = quotaBytes;
    }

    /** States nothing. A queue made with this is not transactional, and has no label or quota. */
    public static QueueOptions defaults() {
        return new QueueOptions(null, null, null);
    }

    /** A queue that keeps strict commit order, ignores priorities and refuses express messages. */
    public static QueueOptions transactional() {
        return defaults().withTransactional(true);
    }

    public QueueOptions withTransactional(boolean transactional) {
        return new QueueOptions(transactional, label, quotaBytes);
    }

    public QueueOptions withLabel(String label) {
        Limits.checkLength(label, Limits.QUEUE_LABEL_CHARS, "the queue's label", ErrorCode.LABEL_TOO_LONG);
        return new QueueOptions(transactional, label, quotaBytes);
    }

    /** The most that the queue and its subqueues may hold, properties included; or {@link #NO_QUOTA}. */
    public QueueOptions withQuota(long bytes) {
        if (bytes < 0) {
            throw new MessageQueueException(ErrorCode.ILLEGAL_PROPERTY_VALUE, "a quota cannot be negative: " + bytes);
        }
        return new QueueOptions(transactional, label, bytes);
    }

    public Optional<Boolean> isTransactional() {
        return Optional.ofNullable(transactional);
    }

    public Optional<String> label() {
        return Optional.ofNullable(label);
    }

    public OptionalLong quota() {
        return quotaBytes == null ? OptionalLong.empty() : OptionalLong.of(quotaBytes);
    }
}
