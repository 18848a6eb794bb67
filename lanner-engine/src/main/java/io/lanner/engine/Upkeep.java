package io.lanner.engine;

import io.lanner.engine.state.Change;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.Notes;
import io.lanner.engine.state.QueueIndex;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Does the queues' own work in the background, a bounded part in each step, and none while the disk is behind. */
final class Upkeep {
    private static final int TRIMMED_PER_STEP = 4096;
    private static final int IDLE_NOTES = 64;
    private static final long LONGEST_WAIT_MS = 60_000;

    private final Local local;
    private final Context context;
    private final Agenda agenda;
    private final Timers timers;
    private final Errands errands;

    Upkeep(Local local, Forwarding forwarding) {
        this.local = local;
        this.context = local.context();
        this.agenda = local.agenda();
        this.timers = new Timers(local, forwarding);
        this.errands = new Errands(local, forwarding);
        local.catalog().all().forEach(agenda::onChanged);
    }

    void step() {
        timers.step();
        if (hasWork()) {
            takeTurn(agenda.unindexed, this::index);
            takeTurn(agenda.journals, this::trim);
            local.purges().step();
            errands.step();
            context.journal().commit();
        }
    }

    void tick() {
        long nowMs = context.time().wallMs();
        local.catalog().journals().stream()
                .filter(journal -> journal.mayHaveOverdueCopy(nowMs))
                .forEach(agenda.journals::add);
        errands.tick();
        Notes notes = context.state().notes();
        if (notes.size() > IDLE_NOTES) {
            notes.unused().forEach(number -> context.journal().apply(new Change.NoteForgotten(number)));
        }
    }

    long deadlineNs(long nowNs) {
        if (hasWork()) {
            return 0;
        }
        long alarmMs = agenda.nextAlarmMs();
        return alarmMs == QueueIndex.NEVER || context.store().isCongested()
                ? Long.MAX_VALUE
                : nowNs
                        + TimeUnit.MILLISECONDS.toNanos(
                                Math.max(0, Math.min(alarmMs - context.time().wallMs(), LONGEST_WAIT_MS)));
    }

    private boolean hasWork() {
        return (!agenda.due.isEmpty()
                        || !agenda.unindexed.isEmpty()
                        || !agenda.journals.isEmpty()
                        || local.purges().hasWork()
                        || errands.hasWork())
                && !context.store().isCongested();
    }

    /** The first in line works, and goes to the back if it says that it has more to do. */
    private static void takeTurn(Set<Queue> line, Predicate<Queue> work) {
        if (!line.isEmpty()) {
            Queue queue = line.iterator().next();
            line.remove(queue);
            if (work.test(queue)) {
                line.add(queue);
            }
        }
    }

    private boolean index(Queue queue) {
        if (queue.stored.hasIndexWork()) {
            queue.stored.index().work();
        }
        agenda.setAlarm(queue, queue.stored.dueMs()); // An index that is made afresh forgets which were parked.
        local.messages().stir(queue);
        return queue.stored.hasIndexWork();
    }

    private boolean trim(Queue journal) {
        long nowMs = context.time().wallMs();
        for (int left = TRIMMED_PER_STEP; left > 0; left--) {
            Item oldest = journal.overdueCopy(nowMs);
            if (oldest == null) {
                return false;
            }
            local.messages().remove(journal, oldest);
        }
        return true;
    }
}
