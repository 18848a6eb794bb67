package io.lanner.engine;

import io.lanner.engine.state.QueueIndex;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** The queues that have work coming which no request will bring up. {@link Upkeep} does it. */
final class Agenda {
    /** Those whose timers are going off, in the order of their turns. */
    final Set<Queue> due = new LinkedHashSet<>();

    final Set<Queue> unindexed = new LinkedHashSet<>();

    /** Those that may hold more, or older, than they should. */
    final Set<Queue> journals = new LinkedHashSet<>();

    private final TreeSet<Queue> timed = new TreeSet<>(
            Comparator.comparingLong((Queue queue) -> queue.alarmMs).thenComparingInt(queue -> queue.number));
    private long nowMs;

    void onChanged(Queue queue) {
        if (queue.stored.hasIndexWork()) {
            unindexed.add(queue);
        }
    }

    void setAlarm(Queue queue, long dueMs) {
        if (dueMs < queue.alarmMs) {
            timed.remove(queue);
            queue.alarmMs = dueMs;
            timed.add(queue);
        }
    }

    /** Sets the timers of parked messages again. */
    void unpark(Queue queue, long from, long through) {
        queue.stored.unpark(from, through);
        setAlarm(queue, queue.stored.dueMs());
    }

    void forget(Queue queue) {
        timed.remove(queue);
        due.remove(queue);
        unindexed.remove(queue);
        journals.remove(queue);
    }

    long nextAlarmMs() {
        return timed.isEmpty() ? QueueIndex.NEVER : timed.first().alarmMs;
    }

    /** Moves those whose alarm has come to {@link #due}. */
    void advanceTo(long nowMs) {
        this.nowMs = nowMs;
        while (nextAlarmMs() <= nowMs) {
            Queue queue = Objects.requireNonNull(timed.pollFirst());
            queue.alarmMs = QueueIndex.NEVER;
            due.add(queue);
        }
    }

    /** Whether it may hold a message whose time has run out, and that has yet to be looked at. */
    boolean isBehind(Queue queue) {
        return queue.stored.dueMs() <= nowMs;
    }
}
