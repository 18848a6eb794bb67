package io.lanner.engine;

import io.lanner.engine.state.Item;
import io.lanner.engine.state.QueueIndex;
import io.lanner.engine.state.StoredQueue;

/** Releases messages whose delay is over, and ends those whose time has run out. Deadlines go by the wall clock. */
final class Timers {
    private static final int PER_TURN = 512;
    private static final int TURNS_PER_STEP = 4;

    private final Context context;
    private final Agenda agenda;
    private final Fates fates;
    private final Forwarding forwarding;

    Timers(Local local, Forwarding forwarding) {
        this.context = local.context();
        this.agenda = local.agenda();
        this.fates = local.fates();
        this.forwarding = forwarding;
        local.catalog().all().forEach(queue -> agenda.unpark(queue, 0, Long.MAX_VALUE));
    }

    void step() {
        if (agenda.nextAlarmMs() == QueueIndex.NEVER && agenda.due.isEmpty()) {
            return;
        }
        long nowMs = context.time().wallMs();
        agenda.advanceTo(nowMs);
        for (int turn = 0;
                turn < TURNS_PER_STEP
                        && !agenda.due.isEmpty()
                        && !context.store().isCongested();
                turn++) {
            Queue queue = agenda.due.iterator().next();
            agenda.due.remove(queue);
            takeTurn(queue, nowMs);
        }
    }

    private void takeTurn(Queue queue, long nowMs) {
        StoredQueue stored = queue.stored;
        OutgoingQueue outgoing = forwarding.outgoingOf(queue);
        for (int left = PER_TURN;
                left > 0 && stored.dueMs() <= nowMs && !stored.index().isBehind(nowMs);
                left--) {
            Item item = stored.index().takeDue(nowMs);
            if (item != null && !(outgoing == null ? fire(queue, item) : outgoing.expire(item))) {
                stored.index().park(item.lookupId());
            }
        }
        context.journal().commit();
        agenda.onChanged(queue);
        if (stored.dueMs() <= nowMs) {
            agenda.due.add(queue);
        } else {
            agenda.setAlarm(queue, stored.dueMs());
        }
        if (outgoing != null) {
            outgoing.wake();
        }
    }

    /** A message that a receiver holds waits for the outcome: a commit wins. */
    private boolean fire(Queue queue, Item item) {
        if (queue.locks.containsKey(item.lookupId())) {
            return false;
        }
        if (item.has(Item.SCHEDULED)) {
            fates.move(queue, item, queue.root(), "");
        } else {
            fates.expire(queue, item);
        }
        return true;
    }
}
