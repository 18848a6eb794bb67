package io.lanner.engine;

import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Trustees;
import io.lanner.engine.access.AuditEvent;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.Missive;
import io.lanner.engine.link.RelayFrame;
import io.lanner.engine.link.StreamFrame;
import io.lanner.engine.state.Member;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Reads the letters that relays bring: takes their messages into their streams and answers, or acts on the answers to its own. */
final class Letters implements LinkService {
    /** One answer covers all the letters that come within this time. */
    private static final long ANSWER_NS = 50_000_000;

    private record Unanswered(Link trunk, UUID sender, Missive answer) {}

    private final Local local;
    private final Context context;
    private final Peers peers;
    private final Arrivals arrivals;
    private final Forwarding forwarding;
    private final Map<UUID, Unanswered> unanswered = new LinkedHashMap<>();

    Letters(Local local, Peers peers, Arrivals arrivals, Forwarding forwarding) {
        this.local = local;
        this.context = local.context();
        this.peers = peers;
        this.arrivals = arrivals;
        this.forwarding = forwarding;
    }

    @Override
    public void onFrame(Link trunk, Peer relay, Frame frame) {
        if (!(frame instanceof RelayFrame.Letter letter) || !letter.bag().to().equals(context.self())) {
            return;
        }
        Member sender = context.roster().member(letter.bag().from());
        if (sender == null) {
            trunk.send(new RelayFrame.Kept(letter.bag(), letter.ticket(), "its sender is not known here yet"));
            return;
        }
        try {
            if (!sender.removed()
                    && !sender.id().equals(context.self())
                    && letter.via().size() < Caps.HOPS) {
                read(trunk, letter, sender, Wax.open(local, sender, letter.sealed()));
            }
        } catch (MessageQueueException e) {
            // It is dropped. Its sender, if it is that one's, still has the messages.
            context.office()
                    .audit(
                            AuditEvent.Kind.REFUSAL,
                            Trustees.MACHINE + context.nameOf(relay.id),
                            "link",
                            "brought a letter from " + sender.name() + " that cannot be read: " + e.getMessage());
        }
        trunk.send(new RelayFrame.Kept(letter.bag(), letter.ticket(), ""));
    }

    private void read(Link trunk, RelayFrame.Letter letter, Member sender, Missive missive) {
        Peer peer = peers.of(sender.id());
        if (missive.frame() instanceof StreamFrame.Receipt receipt) {
            Queue queue = local.catalog().findAny(missive.queue());
            OutgoingQueue outgoing = queue == null ? null : forwarding.outgoingOf(queue);
            if (outgoing != null && outgoing.isFor(peer)) {
                long before = outgoing.queue.count();
                outgoing.onLetter(missive, receipt);
                if (outgoing.queue.count() < before && forwarding.carrierTo(peer) instanceof PostCarrier round) {
                    round.idleTicks = 0;
                }
            }
            return;
        }
        Inflow inflow = arrivals.borrow(sender.id(), missive.stream(), missive.path());
        if (inflow == null) {
            return;
        }
        try {
            if (!inflow.terminus.hasLeft()
                    && !inflow.terminus.mayHaveMovedSince(missive.edition())
                    && missive.prerequisites().stream().allMatch(this::isPassed)) {
                inflow.relays = letter.via();
                inflow.confirm(missive.confirmed().lookupId());
                take(inflow, missive, letter.heldMs(), trunk);
            }
        } catch (NoRoom full) {
            inflow.discard(); // The next round brings it again, unless a link does.
        } catch (MessageQueueException e) {
            inflow.discard();
            throw e;
        } finally {
            arrivals.giveBack(inflow);
        }
        answerSoon(trunk, missive, inflow);
        peers.want(peer);
    }

    private boolean isPassed(Missive.Milestone milestone) {
        return context.state().positions().of(milestone.stream()).lookupId() >= milestone.lookupId();
    }

    /** Takes only what follows on from the very message that the stream has reached, whose time tells it from a copy's. */
    private static void take(Inflow inflow, Missive missive, long heldMs, Link trunk) throws NoRoom {
        boolean follows = missive.previous().equals(inflow.reached())
                || missive.previous().equals(inflow.taken());
        if (missive.frame() instanceof StreamFrame.Part part) {
            if (part.index() == 0 ? follows : inflow.awaits(part)) {
                inflow.takePart(part, Customs.Proof.SIGNED, trunk.connection);
            }
        } else if (missive.frame() instanceof StreamFrame.Transfer transfer) {
            List<StreamFrame.Parcel> parcels = transfer.parcels();
            int first = follows
                    ? 0
                    : parcels.stream().map(StreamFrame.Parcel::stamp).toList().indexOf(inflow.taken()) + 1;
            if (follows || (first > 0 && first < parcels.size())) {
                long previous =
                        follows ? missive.previous().lookupId() : inflow.taken().lookupId();
                long nowMs = transfer.nowMs() + Math.max(0, Math.min(heldMs, Limits.TIMER_MS));
                inflow.take(
                        new StreamFrame.Transfer(0, previous, nowMs, parcels.subList(first, parcels.size())),
                        Customs.Proof.SIGNED);
            }
        }
    }

    private void answerSoon(Link trunk, Missive missive, Inflow inflow) {
        if (unanswered.isEmpty()) {
            context.turns().after(ANSWER_NS, this::answerAll);
        }
        Missive answer = new Missive(
                missive.stream(),
                missive.path(),
                missive.queue(),
                context.directory().version(),
                missive.confirmed(),
                StreamFrame.Stamp.NONE,
                List.of(),
                inflow.terminus.hasLeft(),
                inflow.receipt());
        unanswered.put(missive.stream(), new Unanswered(trunk, inflow.sender, answer));
    }

    private void answerAll() {
        for (Unanswered each : unanswered.values()) {
            Member sender = context.liveMember(each.sender());
            if (sender != null && peers.linkWith(sender.id()) == null) {
                RelayFrame.Bag bag = new RelayFrame.Bag(context.self(), sender.id(), RelayFrame.Bag.ANSWERS);
                each.trunk().send(new RelayFrame.Letter(bag, 0, List.of(), 0, Wax.seal(local, sender, each.answer())));
            }
        }
        unanswered.clear();
    }
}
