package io.lanner.engine;

import io.lanner.core.OutgoingInfo;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.LinkFrame;
import io.lanner.engine.state.Member;
import io.lanner.engine.state.Roster;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one link with each member that this machine has business with, whichever of the two can dial. A member that
 * cannot be dialled is asked, through the controller, to call.
 */
final class Peers implements LinkService {
    /** Starts the handshake on a link that was dialled for a member. */
    interface Greeter {
        void greet(Link link, Peer peer);
    }

    static final String CLONED = "two machines are running with one identity; on the copy, run: lanner identity reset";

    private static final long FIRST_PAUSE_NS = 100_000_000;
    private static final long LONGEST_PAUSE_NS = 30_000_000_000L;

    /** A link that ends sooner counts as a failed attempt. */
    private static final long LASTING_NS = 3_000_000_000L;

    private static final int REMEMBERED_RUNS = 8;

    private final Context context;
    private final Roster roster;
    private final Links links;
    private final Map<UUID, Peer> byId = new LinkedHashMap<>();
    private Greeter greeter = (link, peer) -> {};

    Peers(Context context, Links links) {
        this.context = context;
        this.roster = context.roster();
        this.links = links;
    }

    void greetWith(Greeter greeter) {
        this.greeter = greeter;
    }

    Peer of(UUID member) {
        return byId.computeIfAbsent(member, id -> new Peer(id, context.time().wallMs()));
    }

    /** From now on a link is kept with it. */
    void want(Peer peer) {
        if (!peer.wanted && context.uplink().forwards()) {
            peer.wanted = true;
            dial(peer);
        }
    }

    /** Dials now, whatever the back-off. */
    void hurry(Peer peer) {
        peer.wanted = context.uplink().forwards();
        dial(peer);
    }

    /** Takes a link whose handshake is complete, unless the one that is there is better. */
    boolean adopt(Link link, Peer peer) {
        Link old = peer.link;
        boolean twin = sight(peer, link, old);
        if (twin) {
            peer.cloned = true;
            links.refuse(link, CLONED);
            return false;
        }
        // Where both dialled at once, both keep the same one of the two.
        boolean oursWins = context.state().id().compareTo(peer.id) < 0;
        if (old != null && old.run.equals(link.run) && old.dialled != link.dialled && old.dialled == oursWins) {
            links.refuse(link, "the two machines have a link already");
            return false;
        }
        peer.link = link;
        if (old != null) {
            links.close(old, "a newer link has taken its place");
        }
        return true;
    }

    /** Whether the new link's run and the old one's have each been alive after the other began. A restart's cannot. */
    private boolean sight(Peer peer, Link link, @Nullable Link old) {
        Peer.Sighting earlier = peer.runs.remove(link.run);
        long firstHeardNs = earlier == null ? context.time().elapsedNs() : earlier.firstHeardNs();
        peer.runs.put(link.run, new Peer.Sighting(firstHeardNs, link.connection.openedNs));
        if (peer.runs.size() > REMEMBERED_RUNS) {
            peer.runs.remove(peer.runs.keySet().iterator().next());
        }
        Peer.Sighting rival = old == null || old.run.equals(link.run) ? null : peer.runs.get(old.run);
        return rival != null && rival.lastOpenedNs() > firstHeardNs && link.connection.openedNs > rival.firstHeardNs();
    }

    @Override
    public void onUp(Link link, Peer peer) {
        peer.wanted = context.uplink().forwards();
        peer.summoned = false;
        peer.calledUs = false;
    }

    @Override
    public void onDown(Link link, Peer peer) {
        if (link.equals(peer.link)) {
            peer.link = null;
            peer.downSinceMs = context.time().wallMs();
            if (context.time().elapsedNs() - link.connection.openedNs > LASTING_NS) {
                peer.failures = 0;
            }
            backOff(peer);
        }
    }

    @Override
    public void onRosterChanged() {
        if (!roster.hasJoined()) {
            byId.values().forEach(peer -> peer.wanted = false);
        }
        for (Member member : roster.members()) {
            if (!member.id().equals(context.state().id())
                    && (member.controller() || roster.isAcquainted(member.id()))) {
                want(of(member.id()));
            }
        }
    }

    @Override
    public void onFrame(Link link, Peer peer, Frame frame) {
        if (frame instanceof LinkFrame.CallMe call && roster.member(call.caller()) != null) {
            Peer callee = byId.get(call.callee());
            if (call.callee().equals(context.state().id())) {
                Peer caller = of(call.caller());
                caller.calledUs = caller.link == null;
                dial(caller);
            } else if (roster.isController() && callee != null && callee.link != null) {
                callee.link.send(call);
            }
        }
    }

    /** Why there is no link with it. */
    OutgoingInfo.Delay delayOf(Peer peer) {
        Optional<Instant> next = Optional.empty();
        String reason = obstacle(peer);
        if (reason == null && !peer.wanted && !peer.dialling && peer.lastEnd.isEmpty()) {
            reason = context.uplink().forwards()
                    ? "it has not been dialled"
                    : "no queue manager is running here; start one with: lanner serve";
        } else if (reason == null) {
            reason = peer.lastEnd.isEmpty() ? "it is being dialled" : peer.lastEnd;
            long waitMs = Math.max(0, peer.nextAttemptNs - context.time().elapsedNs()) / 1_000_000;
            next = peer.wanted ? Optional.of(Instant.ofEpochMilli(context.time().wallMs() + waitMs)) : next;
        }
        return new OutgoingInfo.Delay(reason, Instant.ofEpochMilli(peer.downSinceMs), peer.lastTried, next);
    }

    /** What makes dialling pointless. */
    @Nullable
    String obstacle(Peer peer) {
        Member self = roster.member(context.state().id());
        Member member = roster.member(peer.id);
        if (self == null || self.removed()) {
            return "this machine is no longer a member; run lanner identity reset, and join again";
        }
        return member == null || member.removed() ? "it was removed from the enterprise" : null;
    }

    private void dial(Peer peer) {
        Member member = roster.member(peer.id);
        if (peer.link != null || peer.dialling || member == null || obstacle(peer) != null || !links.isRunning()) {
            return;
        }
        List<String> addresses = new ArrayList<>(roster.addressesOf(member));
        addresses.sort(Comparator.comparing(address -> !address.equals(peer.lastGood)));
        peer.dialling = true;
        // A key that nobody is known to have may be its new one. The greeting tells.
        new Dialling(
                context,
                links,
                addresses,
                key -> member.hasKey(key) || roster.members().stream().noneMatch(other -> other.hasKey(key))) {
            @Override
            void onTrying(String address) {
                peer.lastTried = address;
            }

            @Override
            boolean isNeeded() {
                return peer.link == null && obstacle(peer) == null;
            }

            @Override
            void onReached(Link link, String address) {
                peer.lastGood = address;
                link.onClosed = reason -> onEnded(link.peer == null ? address + ": " + reason : null);
                greeter.greet(link, peer);
            }

            @Override
            void onExhausted(String reasons) {
                onEnded(reasons.isEmpty() ? "it has no address, so it has to dial this machine" : reasons);
            }

            private void onEnded(@Nullable String failure) {
                peer.dialling = false;
                if (failure != null && peer.link == null) {
                    peer.lastEnd = failure;
                    if (!peer.calledUs) {
                        summon(peer);
                    }
                    peer.calledUs = false;
                    backOff(peer);
                    links.tell(service -> service.onUnreachable(peer));
                }
            }
        }.start();
    }

    private void summon(Peer peer) {
        Member controller = roster.controller();
        Link link = controller == null || roster.isController() ? null : of(controller.id()).link;
        peer.summoned = link != null;
        if (link != null) {
            link.send(new LinkFrame.CallMe(context.state().id(), peer.id));
        }
    }

    private void backOff(Peer peer) {
        long longestNs = Math.min(LONGEST_PAUSE_NS, FIRST_PAUSE_NS << Math.min(peer.failures++, 10));
        // Uneven, so that a fleet does not dial in step.
        long pauseNs = longestNs / 2 + context.random().nextLong(longestNs / 2);
        long dueNs = context.time().elapsedNs() + pauseNs;
        peer.nextAttemptNs = dueNs;
        context.turns().after(pauseNs, () -> {
            if (peer.nextAttemptNs == dueNs && peer.wanted) {
                dial(peer);
            }
        });
    }
}
