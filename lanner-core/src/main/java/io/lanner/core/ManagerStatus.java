package io.lanner.core;

import java.time.Instant;
import java.util.List;
import java.util.UUID;

/**
 * A queue manager at one moment.
 *
 * @param bytes what the messages hold
 * @param diskBytes what the store's files take, its reserve included
 * @param freeBytes what is left on that disk
 * @param diskFull whether sends are refused for lack of space
 * @param outgoing those of the messages that wait for other machines
 * @param stuckQueues the outgoing queues for which {@link OutgoingInfo#isStuck} holds
 * @param replicas empty unless it is replicated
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
        boolean diskFull,
        long outgoing,
        int stuckQueues,
        long deadLetters,
        List<ReplicaInfo> replicas) {}
