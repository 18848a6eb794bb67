package io.lanner.engine;

import io.lanner.engine.SimulatedDisk.Operation;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** Counts what runs have reached, since a run that reaches nothing passes too. */
final class Coverage {
    enum Event {
        CHECKPOINT,
        COMPACTION,
        TORN_TAIL,
        COLD_READ,
        PAGE_READ,
        LARGE_BODY,
        INLINE_SYNC,
        WORKER_SYNC,
        POWER_CUT,
        KILL,
        CRASH_WHILE_STARTING,
        CLEAN_STOP,
        FAILED_SYNC,
        UNWRITABLE_DIRECTORY,
        REFUSED_FOR_DISK,
        REFUSED_FOR_QUOTA,
        REPEATED_REPLY,
        REDELIVERY,
        KEY_FOUND_USED,
        REMOTE_RECEIVE,
        REFUSED_BY_DESTINATION,
        OUTCOME_UNKNOWN,
        LOSS_REPORTED,
        CLONE,
        EXPIRED_ON_THE_WAY,
        EXPIRED_IN_QUEUE,
        REJECTED,
        PURGE_REPORTED,
        DELAYED,
        MOVED,
        PREPARED,
        RETURNED_TO_SOURCE,
        RELAYED,
        REROUTED,
        HELD_BY_RELAY,
        RELAY_WIPED,
        QUEUE_MOVED;

        static final Set<Event> OF_ENTERPRISES = EnumSet.range(RELAYED, RELAY_WIPED);
        static final Set<Event> ON_ONE_MACHINE = EnumSet.range(CHECKPOINT, KEY_FOUND_USED);
        static final Set<Event> FATES = EnumSet.range(EXPIRED_ON_THE_WAY, RETURNED_TO_SOURCE);
        static final Set<Event> BETWEEN_MACHINES = EnumSet.range(REMOTE_RECEIVE, CLONE);
    }

    private final Map<Event, Long> counts = new EnumMap<>(Event.class);

    void count(Event event) {
        counts.merge(event, 1L, Long::sum);
    }

    long of(Event event) {
        return counts.getOrDefault(event, 0L);
    }

    /** Sees what a running engine does to its disk, and on which thread. */
    void onRunning(Operation operation, String name, String lane) {
        if (operation == Operation.RENAME && name.equals("checkpoint")) {
            count(Event.CHECKPOINT);
        } else if (operation == Operation.SYNC && name.startsWith("cold-")) {
            count(Event.COMPACTION);
        } else if (operation == Operation.SYNC && name.startsWith("body-")) {
            count(Event.LARGE_BODY);
        } else if (operation == Operation.SYNC && name.startsWith("log-")) {
            count(lane.equals("engine") ? Event.INLINE_SYNC : Event.WORKER_SYNC);
        } else if (operation == Operation.READ && name.equals("pages") && lane.equals("engine")) {
            count(Event.PAGE_READ);
        } else if (operation == Operation.READ && name.startsWith("cold-") && lane.equals("reads")) {
            count(Event.COLD_READ);
        }
    }

    void onStarting(Operation operation, String name) {
        if (operation == Operation.CREATE && name.startsWith("torn-")) {
            count(Event.TORN_TAIL);
        }
    }

    @Override
    public String toString() {
        return counts.toString();
    }
}
