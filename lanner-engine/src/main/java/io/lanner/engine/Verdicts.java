package io.lanner.engine;

import io.lanner.core.Acknowledgment;
import io.lanner.core.DeadLetter;
import io.lanner.core.MessageId;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Provenance;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.QueueDefinition;
import io.lanner.engine.state.StoredQueue;
import io.lanner.engine.state.TransferChange.Sequenced;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Acts on what MSMQ says of the messages that it was sent. Its order acknowledgment also covers those that it has refused, so a transactional
 * message then waits in a queue of the engine's own for its final one.
 */
final class Verdicts {
    private static final String AWAITING = QueueDefinition.INTERNAL + "awaiting";

    /** As long as its alias is surely remembered. After that it counts as delivered. */
    private static final long PATIENCE_MS = Duration.ofDays(7).toMillis();

    private static final int DROPPED_PER_TICK = 65_536;

    private final Local local;
    private final Context context;
    private final Sequences sequences;
    private final Aliases aliases;

    Verdicts(Local local, Sequences sequences, Aliases aliases) {
        this.local = local;
        this.context = local.context();
        this.sequences = sequences;
        this.aliases = aliases;
    }

    void onDelivered(OutgoingQueue outgoing, long lookupId) {
        Item item = outgoing.queue.stored.find(lookupId);
        if (item != null) {
            local.fates().onDelivered(item, outgoing.destination());
            local.messages().remove(outgoing.queue, item);
        }
    }

    void onRefused(OutgoingQueue outgoing, long lookupId, DeadLetter why) {
        Item item = outgoing.queue.stored.find(lookupId);
        if (item != null) {
            local.fates().lose(outgoing.queue, item, outgoing.destination(), why.acknowledgment(), why.reason());
        }
    }

    /** Like the next, it returns the outgoing queue from which it has taken something, if any. */
    @Nullable
    OutgoingQueue onOrdered(long id, long through) {
        OutgoingQueue outgoing = sequences.find(id);
        if (outgoing == null) {
            return null;
        }
        Sequenced sequence = outgoing.route.sequence();
        StoredQueue stored = outgoing.queue.stored;
        long before = stored.count();
        for (Item item = stored.ceiling(sequence.first());
                item != null && sequence.has(item.lookupId()) && sequence.numberOf(item.lookupId()) <= through;
                item = stored.ceiling(item.lookupId() + 1)) {
            if (item.has(Item.TRANSACTIONAL)) {
                if (item.has(Item.JOURNAL) || !item.has(Item.NEVER_DEAD_LETTER)) {
                    await(item, outgoing.destination());
                }
                local.messages().remove(outgoing.queue, item);
            }
        }
        return stored.count() < before ? outgoing : null;
    }

    private void await(Item item, String destination) {
        Queue awaiting = local.catalog().findByPath(AWAITING);
        awaiting = awaiting != null ? awaiting : local.catalog().createOwn(AWAITING, false);
        int note = context.state().notes().numberOf(Provenance.HERE.with(destination, null, ""), context.journal());
        long place = LookupIds.of(0, local.messages().nextCounter());
        local.messages()
                .add(awaiting, item.copy(place, context.time().wallMs(), note).withFlags(item.flags()));
        aliases.setPlace(aliases.of(item), place);
    }

    /** It may overtake the order acknowledgment. */
    @Nullable
    OutgoingQueue onFinal(long id, long number, int messageNumber, Acknowledgment outcome) {
        MessageId alias = new MessageId(context.self(), messageNumber);
        OutgoingQueue outgoing = sequences.find(id);
        if (outgoing != null) {
            Sequenced sequence = outgoing.route.sequence();
            long lookupId = sequence.first() + number - 1;
            Item item = sequence.has(lookupId) ? outgoing.queue.stored.find(lookupId) : null;
            if (item != null && aliases.of(item).equals(alias)) {
                end(outgoing.queue, item, outgoing.destination(), outcome);
                return outgoing;
            }
        }
        Queue awaiting = local.catalog().findByPath(AWAITING);
        Item item = awaiting == null ? null : awaiting.stored.find(aliases.placeOf(alias));
        if (awaiting != null && item != null) {
            end(awaiting, item, context.state().notes().of(item).destination(), outcome);
        }
        return null;
    }

    /** MSMQ tells the administration queue itself. */
    private void end(Queue queue, Item item, String destination, Acknowledgment outcome) {
        if (!outcome.isPositive() && !isByRequest(outcome, item)) {
            local.fates().lose(queue, item.withoutAcknowledgments(), destination, outcome, reasonFor(outcome));
            return;
        }
        if (outcome.isPositive() && item.has(Item.JOURNAL)) {
            local.fates().keep(item, Provenance.HERE.with(destination, null, ""));
        }
        local.messages().remove(queue, item);
    }

    private static boolean isByRequest(Acknowledgment outcome, Item item) {
        return outcome.isPurge() && !item.has(Item.ALWAYS_DEAD_LETTER);
    }

    static String reasonFor(Acknowledgment outcome) {
        return switch (outcome) {
            case NOT_TRANSACTIONAL_MESSAGE -> "its MSMQ queue is transactional; send it in a transaction";
            case NOT_TRANSACTIONAL_QUEUE -> "its MSMQ queue is not transactional; send it outside a transaction";
            default -> "its MSMQ machine has answered " + outcome;
        };
    }

    void tick() {
        Queue awaiting = local.catalog().findByPath(AWAITING);
        long limitMs = context.time().wallMs() - PATIENCE_MS;
        for (int left = DROPPED_PER_TICK; awaiting != null && left > 0; left--) {
            Item oldest = awaiting.stored.ceiling(0);
            if (oldest == null || oldest.arrivedMs() > limitMs) {
                return;
            }
            local.messages().remove(awaiting, oldest);
        }
    }
}
