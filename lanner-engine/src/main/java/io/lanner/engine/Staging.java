package io.lanner.engine;

import io.lanner.core.MessageQueueException;
import io.lanner.engine.access.Usage;
import io.lanner.store.BodyWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one connection has sent ahead of its commits. */
final class Staging {
    /** A large body. One that was refused has no writer, and keeps the reason for its commit. */
    static final class Upload {
        @Nullable
        BodyWriter writer;

        Seals.@Nullable Sealer sealer;

        @Nullable
        MessageQueueException refusal;

        long bytes;
        boolean finished;
    }

    final Map<Long, Plan> plans = new LinkedHashMap<>();
    final Map<Long, Upload> uploads = new LinkedHashMap<>();
    /** That of its user, once it has one. */
    Usage usage;

    int unfinishedUploads;
    int operations;
    long bytes;

    Staging(Usage usage) {
        this.usage = usage;
    }
}
