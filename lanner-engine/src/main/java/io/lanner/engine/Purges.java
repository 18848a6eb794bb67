package io.lanner.engine;

import io.lanner.core.Acknowledgment;
import io.lanner.engine.state.Change;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.QueueDefinition;
import java.util.ArrayDeque;

/**
 * Empties queues in one small change. Where a sender has asked to hear of that, the messages go to a queue of their own
 * and are looked at one by one afterwards. Its path says why, and where they were going.
 */
final class Purges {
    private static final String PREFIX = QueueDefinition.INTERNAL + "purged;";
    private static final int PER_STEP = 2048;

    /** Its name is stored. */
    enum Cause {
        QUEUE_PURGED(Acknowledgment.QUEUE_PURGED, "its queue was purged"),
        QUEUE_DELETED(Acknowledgment.QUEUE_DELETED, "its queue was deleted"),
        OUTGOING_PURGED(Acknowledgment.PURGED, "it was purged before it left");

        private final Acknowledgment outcome;
        private final String reason;

        Cause(Acknowledgment outcome, String reason) {
            this.outcome = outcome;
            this.reason = reason;
        }
    }

    private final Context context;
    private final Catalog catalog;
    private final Messages messages;
    private final Fates fates;
    private final ArrayDeque<Queue> heirs = new ArrayDeque<>();

    Purges(Context context, Catalog catalog, Messages messages, Fates fates) {
        this.context = context;
        this.catalog = catalog;
        this.messages = messages;
        this.fates = fates;
        catalog.all().stream().filter(queue -> queue.path().startsWith(PREFIX)).forEach(heirs::add);
    }

    /** Takes all that are not locked, and returns how many. */
    long purge(Queue queue, Cause cause, String destination) {
        if (!queue.stored.hasWatched()) {
            return messages.purge(queue, Change.QueuePurged.NO_HEIR);
        }
        Queue heir =
                catalog.createOwn(PREFIX + context.state().nextQueueNumber() + ";" + cause + ";" + destination, false);
        heirs.add(heir);
        return messages.purge(queue, heir.number);
    }

    boolean hasWork() {
        return !heirs.isEmpty();
    }

    void step() {
        Queue heir = heirs.peek();
        if (heir == null) {
            return;
        }
        String[] parts = heir.path().substring(PREFIX.length()).split(";", 3);
        Cause cause = Cause.valueOf(parts[1]);
        Item item = heir.stored.ceiling(0);
        for (int left = PER_STEP; item != null && left > 0; left--, item = heir.stored.ceiling(0)) {
            if (cause == Cause.OUTGOING_PURGED && heir.stored.isInDoubt(item)) {
                fates.destroy(
                        heir, item, parts[2], Acknowledgment.OUTCOME_UNKNOWN, "it was purged after it may have left");
            } else {
                fates.destroy(heir, item, parts[2], cause.outcome, cause.reason);
            }
        }
        if (item == null) {
            catalog.delete(heirs.remove());
        }
    }
}
