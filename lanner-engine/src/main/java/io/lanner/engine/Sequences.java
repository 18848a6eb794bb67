package io.lanner.engine;

import io.lanner.core.wire.LookupIds;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.TransferChange.Sequenced;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the transactional messages that leave for MSMQ. Its receiver keeps one sequence for a queue, so an outgoing queue has one at a time: a
 * range of lookup ids in one band. A message's number is its distance from the start, and so stays the same whatever expires.
 */
final class Sequences {
    private static final long HIGHEST_NUMBER = 0xFFFF_FFFFL;

    private final Context context;
    private final Map<Long, OutgoingQueue> byId = new HashMap<>();
    private long lastId;

    /** A sequence of an earlier run is never extended: after a restore, its next numbers may have been used. */
    private long firstIdOfThisRun = Long.MAX_VALUE;

    Sequences(Context context, Forwarding forwarding) {
        this.context = context;
        forwarding.after("").filter(queue -> queue.route.sequence().id() != 0).forEach(queue -> {
            byId.put(queue.route.sequence().id(), queue);
            lastId = Math.max(lastId, queue.route.sequence().id());
        });
    }

    /** The queue whose present sequence that is. */
    @Nullable
    OutgoingQueue find(long id) {
        OutgoingQueue queue = byId.get(id);
        return queue == null || queue.queue.deleted || queue.route.sequence().id() != id ? null : queue;
    }

    /** The sequence that has the message, or null if it has to wait for the present one to be acknowledged. */
    @Nullable
    Sequenced admit(OutgoingQueue queue, Item item, boolean mayExtend) {
        Sequenced present = queue.route.sequence();
        if (present.has(item.lookupId())) {
            return present;
        }
        Item held = queue.queue.stored.ceiling(present.first());
        if (held == null || !present.has(held.lookupId())) {
            // MSMQ has the time in the upper half, so that a restored sender's ids still rise.
            lastId = Math.max(lastId + 1, (context.time().wallMs() / 1000) << Integer.SIZE);
            firstIdOfThisRun = Math.min(firstIdOfThisRun, lastId);
            byId.remove(present.id());
            byId.put(lastId, queue);
            return note(new Sequenced(present.queue(), lastId, item.lookupId(), item.lookupId()));
        }
        boolean follows = item.lookupId() > present.through()
                && LookupIds.bandOf(item.lookupId()) == LookupIds.bandOf(present.first())
                && present.numberOf(item.lookupId()) <= HIGHEST_NUMBER;
        return mayExtend && follows && present.id() >= firstIdOfThisRun
                ? note(new Sequenced(present.queue(), present.id(), present.first(), item.lookupId()))
                : null;
    }

    private Sequenced note(Sequenced sequence) {
        context.journal().apply(sequence);
        return sequence;
    }
}
