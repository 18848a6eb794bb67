package io.lanner.engine;

import io.lanner.core.Acknowledgment;
import io.lanner.core.DeadLetter;
import io.lanner.engine.link.StreamFrame;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.Journal;
import io.lanner.engine.state.Notes;
import io.lanner.engine.state.Position;
import io.lanner.engine.state.Refusal;
import io.lanner.engine.state.StoredQueue;
import io.lanner.engine.state.TransferChange;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Acts on one receipt: what was delivered leaves the outgoing queue, and what was not is dead-lettered. */
final class Settlement {
    /** Keeps the memory for a log entry small. A crash between two loses nothing, as the destination repeats its verdicts. */
    private static final int LETTERS_PER_ENTRY = 4096;

    private final Local local;
    private final Journal journal;
    private final OutgoingQueue owner;
    private final StoredQueue stored;
    private final int band;
    private final UUID stream;
    private final Position taken;
    private final List<Refusal> refusals;

    Settlement(Local local, OutgoingQueue owner, int band, UUID stream, StreamFrame.Receipt receipt) {
        this.local = local;
        this.journal = local.context().journal();
        this.owner = owner;
        this.stored = owner.queue.stored;
        this.band = band;
        this.stream = stream;
        this.taken = receipt.taken();
        this.refusals = receipt.refusals();
    }

    void apply() {
        Position known = owner.route.receipted(band, stream);
        if (taken.accepted() < known.accepted()) {
            noteLoss(known);
        }
        boolean moved = taken.lookupId() != known.lookupId() || taken.stampMs() != known.stampMs();
        if (moved) {
            Item at = stored.find(taken.lookupId());
            if (at != null
                    && at.arrivedMs() == taken.stampMs()
                    && owner.route.streamOf(at).equals(stream)) {
                settleOwn();
            } else if (taken.lookupId() >= known.lookupId()) {
                settleForeign();
            }
            journal.apply(new TransferChange.Receipted(owner.queue.number, band, stream, taken));
        }
    }

    private void settleOwn() {
        deadLetter(
                0,
                taken.forgotten(),
                Acknowledgment.OUTCOME_UNKNOWN,
                "it may have been delivered or refused before this machine was restored or copied");
        for (Refusal refusal : refusals) {
            DeadLetter verdict = refusal.verdict();
            deadLetter(
                    refusal.after(),
                    Math.min(refusal.through(), taken.lookupId()),
                    verdict.acknowledgment(),
                    verdict.reason());
        }
        // On this machine a queue has done it already, when the message entered.
        if (stored.hasWatched() && !owner.isLocal()) {
            for (Item item = next(0);
                    item != null && item.lookupId() <= taken.lookupId();
                    item = next(item.lookupId())) {
                if (item.note() == Notes.NONE) {
                    local.fates().onDelivered(item, owner.destination());
                } else if (item.has(Item.JOURNAL)
                        && local.context().state().notes().of(item).isForeign()) {
                    // It has moved with its queue, whose new machine cannot answer MSMQ.
                    local.fates()
                            .answerForeign(
                                    item,
                                    local.context().state().notes().of(item).with(owner.destination(), null, ""));
                }
            }
        }
        journal.apply(new TransferChange.Forwarded(owner.queue.number, taken.lookupId()));
    }

    /**
     * The destination's last message is none of ours: it was purged here, or this machine was copied while it ran and the
     * original went on. Those before it may be repeats or new, so they are neither dropped nor sent.
     */
    private void settleForeign() {
        long through = taken.lookupId();
        Item previous = null;
        for (Item item = next(0);
                item != null && (item.lookupId() <= through || (previous != null && previous.has(Item.CONTINUED)));
                item = next(item.lookupId())) {
            through = Math.max(through, item.lookupId());
            previous = item;
        }
        deadLetter(
                0,
                through,
                Acknowledgment.OUTCOME_UNKNOWN,
                "it may have been delivered before this machine was restored from a snapshot");
        owner.openEra();
    }

    private void noteLoss(Position known) {
        TransferChange.Steered old = owner.steering();
        long afterMs = old.lost() == 0 ? taken.stampMs() : Math.min(old.lostAfterMs(), taken.stampMs());
        journal.apply(old.withLoss(
                old.lost() + known.accepted() - taken.accepted(),
                afterMs,
                Math.max(old.lostUntilMs(), known.stampMs())));
    }

    private void deadLetter(long after, long through, Acknowledgment outcome, String reason) {
        int count = 0;
        for (Item item = next(after); item != null && item.lookupId() <= through; item = next(item.lookupId())) {
            if (++count % LETTERS_PER_ENTRY == 0) {
                journal.commit();
            }
            // What was encrypted before a redirect is of use only where it was first sent.
            String destination = outcome == Acknowledgment.BAD_ENCRYPTION ? owner.queue.path() : owner.destination();
            local.fates().lose(owner.queue, item, destination, outcome, reason);
        }
    }

    /** The next message of this stream. */
    private @Nullable Item next(long after) {
        Item item = stored.nextInBand(band, after);
        return item != null && owner.route.streamOf(item).equals(stream) ? item : null;
    }
}
