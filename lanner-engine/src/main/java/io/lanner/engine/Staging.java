package io.lanner.engine;

import io.lanner.core.MessageQueueException;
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

        @Nullable
        MessageQueueException refusal;

        long bytes;
        boolean finished;
    }

    final Map<Long, Plan> plans = new LinkedHashMap<>();
    final Map<Long, Upload> uploads = new LinkedHashMap<>();
    int unfinishedUploads;
    int operations;
    long bytes;
}
