package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.OutgoingInfo;
import io.lanner.core.wire.Reply;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.LinkFrame;
import io.lanner.engine.state.Member;
import io.lanner.engine.state.Roster;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one link of a kind with each member that this machine has business with, whichever of the two can dial, and by the best
 * way that works. A member that cannot be dialled is asked, through a controller, to call.
 */
final class Peers implements LinkService {
    /** Starts the handshake on a link that was dialled for a member. */
    interface Greeter {
        void greet(Link link, Peer peer);
    }

    /** Says which links there are to be, and how they are made. */
    interface Policy {
        /** The best first. */
        List<Way> waysTo(Peer peer);

        /** Those with which a link is kept although there is no business. */
        Set<UUID> kept();
    }

    static final String CLONED = "two machines are running with one identity; on the copy, run: lanner identity reset";

    private static final long FIRST_PAUSE_NS = 100_000_000;
    private static final long LONGEST_PAUSE_NS = 30_000_000_000L;

    /** A link that ends sooner counts as a failed attempt. */
    private static final long LASTING_NS = 3_000_000_000L;

    private static final int REMEMBERED_RUNS = 8;
    private static final int IDLE_TICKS = 120;
    private static final int TICKS_PER_REVIEW = 30;

    private final Context context;
    private final Roster roster;
    private final Links links;
    private final Map<UUID, Peer> byId = new LinkedHashMap<>();
    private final boolean trunks;
    private Greeter greeter = (link, peer) -> {};
    private @Nullable Policy policy;
    private boolean reviewIsComing;
    private long ticks;

    Peers(Context context, Links links, boolean trunks) {
        this.trunks = trunks;
        this.context = context;
        this.roster = context.roster();
        this.links = links;
    }

    void workWith(Greeter greeter, Policy policy) {
        this.greeter = greeter;
        this.policy = policy;
    }

    @Nullable
    Link linkWith(UUID member) {
        Peer peer = byId.get(member);
        return peer == null ? null : peer.link;
    }

    Peer of(UUID member) {
        return byId.computeIfAbsent(
                member, id -> new Peer(id, trunks, context.time().wallMs()));
    }

    /** From now on a link is kept with it. */
    void want(Peer peer) {
        if (!peer.wanted && context.uplink().forwards()) {
            hurry(peer);
        }
    }

    /** Dials now, whatever the back-off. */
    void hurry(Peer peer) {
        if (!peer.wanted) {
            peer.missedSinceNs = context.time().elapsedNs();
        }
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
        if (old != null
                && old.run.equals(link.run)
                && old.dialled != link.dialled
                && (old.rank == link.rank ? old.dialled == oursWins : old.rank < link.rank)) {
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
            peer.missedSinceNs = context.time().elapsedNs();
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
        policy().kept().forEach(member -> want(of(member)));
        onRoutesChanged();
    }

    @Override
    public void onRoutesChanged() {
        if (!trunks && !reviewIsComing && context.listings().topology().hasSitesOrRouters()) {
            reviewIsComing = true;
            context.turns().after(FIRST_PAUSE_NS / 4, () -> {
                reviewIsComing = false;
                byId.values().stream().filter(peer -> peer.wanted).toList().forEach(this::dial);
            });
        }
    }

    /** Lets go of links that have no more use, and looks for better ways for the others. */
    @Override
    public void tick() {
        if (byId.isEmpty() || ++ticks % TICKS_PER_REVIEW != 0) {
            return;
        }
        Set<UUID> needed = needed();
        for (Peer peer : List.copyOf(byId.values())) {
            Link link = peer.link;
            if (!needed.contains(peer.id) && (link == null || link.unusedTicks > IDLE_TICKS)) {
                peer.wanted = false;
                if (link != null) {
                    link.send(new LinkFrame.Idle());
                }
            } else if (link != null) {
                dial(peer);
            }
        }
    }

    private Set<UUID> needed() {
        Set<UUID> members = new HashSet<>(policy().kept());
        links.tell(trunks, service -> service.addNeeded(members));
        return members;
    }

    private Policy policy() {
        return Objects.requireNonNull(policy);
    }

    @Override
    public void onFrame(Link link, Peer peer, Frame frame) {
        if (frame instanceof LinkFrame.CallMe call && roster.member(call.caller()) != null) {
            Peer callee = byId.get(call.callee());
            if (call.callee().equals(context.state().id())) {
                Peer caller = of(call.caller());
                caller.calledUs = caller.link == null;
                if (caller.link == null) {
                    dial(caller);
                }
            } else if (context.isController() && callee != null && callee.link != null) {
                callee.link.send(call);
            }
        } else if (frame instanceof LinkFrame.Idle && !peer.wanted && !needed().contains(peer.id)) {
            links.close(link, "it was idle");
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

    /** The answer to a call that has waited for its link in vain. */
    Reply.Failed unreachable(Peer peer, String name, String cure) {
        return new Reply.Failed(
                ErrorCode.REMOTE_MACHINE_NOT_AVAILABLE,
                name + " cannot be reached (" + delayOf(peer).reason() + "); " + cure);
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

    /** With a link, it tries only the ways that are better; and only if it has dialled that link, or both ends would. */
    private void dial(Peer peer) {
        Member member = roster.member(peer.id);
        Link current = peer.link;
        if (peer.dialling
                || member == null
                || obstacle(peer) != null
                || !links.isRunning()
                || (current != null && !current.dialled)) {
            return;
        }
        if (peer.id.equals(context.self())) {
            Loopback.open(context, links, peer);
            return;
        }
        List<Way> ways = policy().waysTo(peer).stream()
                .takeWhile(way -> current == null || !way.isTakenBy(current))
                .toList();
        if (current != null && ways.isEmpty()) {
            return;
        }
        peer.dialling = true;
        // A key that nobody is known to have may be its new one. The greeting tells.
        new Dialling(
                context,
                links,
                ways,
                key -> member.hasKey(key) || roster.members().stream().noneMatch(other -> other.hasKey(key))) {
            @Override
            void onTrying(String address) {
                peer.lastTried = address;
            }

            @Override
            boolean isNeeded() {
                return (peer.link == null || peer.link.equals(current)) && obstacle(peer) == null;
            }

            @Override
            void onReached(Link link, String address) {
                peer.lastGood = address;
                link.trunk = trunks;
                link.onGreeted = () -> onEnded(null);
                link.onClosed = reason -> {
                    if (link.peer == null) {
                        onEnded(address + ": " + reason);
                    }
                };
                greeter.greet(link, peer);
            }

            @Override
            void onExhausted(String reasons) {
                onEnded(
                        !reasons.isEmpty()
                                ? reasons
                                : roster.addressesOf(member).isEmpty()
                                        ? "it has no address, so it has to dial this machine"
                                        : "no path to it is up");
            }

            private void onEnded(@Nullable String failure) {
                peer.dialling = false;
                if (failure != null && peer.link == null) {
                    peer.lastEnd = failure;
                    if (!peer.calledUs && !trunks) {
                        summon(peer);
                    }
                    peer.calledUs = false;
                    backOff(peer);
                    if (!ways.isEmpty() || roster.addressesOf(member).isEmpty()) {
                        links.tell(trunks, service -> service.onUnreachable(peer));
                    }
                }
            }
        }.start();
    }

    private void summon(Peer peer) {
        Link link = context.isController()
                ? null
                : context.listings().charter().controllers().stream()
                        .map(this::linkWith)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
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
            if (peer.nextAttemptNs == dueNs && peer.wanted && peer.link == null) {
                dial(peer);
            }
        });
    }
}
