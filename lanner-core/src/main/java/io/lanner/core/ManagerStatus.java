package io.lanner.core;

import java.time.Instant;
import java.util.UUID;

/**
 * A queue manager at one moment.
 *
 * @param bytes what the messages hold
 * @param diskBytes what the store's files take, its reserve included
 * @param freeBytes what is left on that disk
 * @param diskFull whether sends are refused for lack of space
 */
public record ManagerStatus(
        String name,
        UUID id,
        Instant startTime,
        int connections,
        int queues,
        long messages,
        long bytes,
        long diskBytes,
        long freeBytes,
        boolean diskFull) {}
