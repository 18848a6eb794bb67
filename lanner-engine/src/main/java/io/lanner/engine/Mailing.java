package io.lanner.engine;

import io.lanner.engine.link.Frame;
import io.lanner.engine.link.RelayFrame;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Leaves copies of what waits for an absent machine with a relay, in rounds. Only a receipt from the destination removes a
 * message here, so whatever becomes of a round, the next one makes it good.
 */
final class Mailing implements LinkService {
    /** A shorter absence is more likely a change of route. */
    private static final long AWAY_NS = 2_000_000_000L;

    private static final int FIRST_ROUND_TICKS = 120;
    private static final int LONGEST_ROUND_TICKS = 24 * 60 * 60;

    /** A machine that is away, and for how long a round to it may go unanswered. */
    private static final class Absence {
        int patienceTicks = FIRST_ROUND_TICKS;
    }

    private final Local local;
    private final Context context;
    private final Forwarding forwarding;
    private final Routing routing;
    private final Map<Peer, Absence> absences = new LinkedHashMap<>();
    private long lastRound;

    Mailing(Local local, Forwarding forwarding, Routing routing) {
        this.local = local;
        this.context = local.context();
        this.forwarding = forwarding;
        this.routing = routing;
    }

    @Override
    public void tick() {
        if (absences.isEmpty() && !context.listings().topology().hasSitesOrRouters()) {
            return;
        }
        Set<Peer> waitedFor = forwarding.waitedFor();
        for (Peer peer : waitedFor) {
            if (peer.link == null
                    && peer.wanted
                    && context.time().elapsedNs() - peer.missedSinceNs >= AWAY_NS
                    && context.liveMember(peer.id) != null) {
                review(peer, absences.computeIfAbsent(peer, key -> new Absence()));
            }
        }
        for (Peer peer : List.copyOf(absences.keySet())) {
            if (peer.link != null || !waitedFor.contains(peer)) {
                absences.remove(peer);
                end(peer, carrier -> true);
            }
        }
    }

    private void review(Peer peer, Absence absence) {
        PostCarrier current = forwarding.carrierTo(peer) instanceof PostCarrier post ? post : null;
        if (current != null && (current.isBehind() || ++current.idleTicks < absence.patienceTicks)) {
            return;
        } else if (current != null) {
            absence.patienceTicks = Math.min(LONGEST_ROUND_TICKS, 4 * absence.patienceTicks);
        }
        Link trunk = routing.postBoxFor(peer.id);
        if (trunk != null) {
            lastRound = Math.max(lastRound + 1, context.time().wallMs());
            forwarding.setCarrier(peer, new PostCarrier(local, trunk, peer.id, lastRound));
        }
    }

    private void end(Peer peer, Predicate<PostCarrier> test) {
        if (forwarding.carrierTo(peer) instanceof PostCarrier carrier && test.test(carrier)) {
            forwarding.setCarrier(peer, null);
        }
    }

    @Override
    public void onDown(Link trunk, Peer relay) {
        absences.keySet().forEach(peer -> end(peer, carrier -> carrier.link.equals(trunk)));
    }

    @Override
    public void onFrame(Link trunk, Peer relay, Frame frame) {
        if (frame instanceof RelayFrame.Kept kept && kept.bag().from().equals(context.self())) {
            for (Peer peer : absences.keySet()) {
                if (forwarding.carrierTo(peer) instanceof PostCarrier carrier && carrier.bag.equals(kept.bag())) {
                    carrier.onKept(kept);
                }
            }
        }
    }
}
