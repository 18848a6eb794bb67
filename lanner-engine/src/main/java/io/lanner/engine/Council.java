package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.Consensus;
import io.lanner.engine.link.DirectoryFrame;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.Notary;
import io.lanner.engine.state.DirectoryChange;
import io.lanner.engine.state.Increment;
import io.lanner.engine.state.Listing;
import io.lanner.engine.state.Roster;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * This machine's part as a controller, if it is one. It holds the enterprise's key, and makes amendments count: at once if it is
 * the only controller, and otherwise through its {@link Consensus.Seat}.
 */
final class Council implements LinkService, Gossip.Bidder {
    /** A version is an era and then a time. Each council starts an era, so none can outbid a later one. */
    private static final int ERA_SHIFT = 44;

    /** A recovery may start from a copy that has missed some councils. */
    private static final int ERAS_PER_RECOVERY = 64;

    private final Context context;
    private final Roster roster;
    private final Peers peers;
    private final Gossip gossip;
    private final Clerk clerk;
    private @Nullable Consensus consensus;
    private Consensus.@Nullable Seat seat;
    private @Nullable UUID seatedIn;

    /** While a backup is read, this machine has the key and is not yet a controller. */
    private boolean restoring;

    Council(Context context, Peers peers, Gossip gossip) {
        this.context = context;
        this.roster = context.roster();
        this.peers = peers;
        this.gossip = gossip;
        this.clerk = new Clerk(context, peers, gossip);
        gossip.bidWith(this);
    }

    void use(Consensus consensus) {
        this.consensus = consensus;
        onRosterChanged();
    }

    /** Why it could not be one of several controllers; otherwise empty. */
    String unfitness() {
        return consensus != null
                ? ""
                : context.state().name() + " cannot be one of several controllers; run it as: lanner serve";
    }

    /** Whether amendments are made here now. A machine that belongs to no enterprise keeps its own directory. */
    boolean leads() {
        return !roster.hasJoined()
                || (context.isController()
                        && context.directory().isWhole()
                        && (isAlone() || (seat != null && seat.leads())));
    }

    @Nullable
    UUID leader() {
        return seat != null ? seat.leader() : isAlone() ? context.self() : null;
    }

    /** Empty if there is none. */
    String problem() {
        List<UUID> controllers = charter().controllers();
        if (!controllers.contains(context.self())) {
            return "";
        } else if (!roster.hasAuthority()) {
            return "this controller has yet to get the enterprise's key from another";
        } else if (isAlone()) {
            return "";
        } else if (seat == null || !seat.problem().isEmpty()) {
            return seat == null
                    ? unfitness()
                    : seat.problem() + "; unless a restart helps, remove this controller and add it again";
        }
        return hasMostOf(controllers) ? "" : lackOf(controllers);
    }

    boolean hasMostOf(List<UUID> controllers) {
        return controllers.isEmpty() || 2 * missingOf(controllers).size() < controllers.size();
    }

    String lackOf(List<UUID> controllers) {
        return context.state().name() + " cannot reach " + context.namesOf(missingOf(controllers), ", ")
                + ", so there is no majority of the " + controllers.size() + " controllers";
    }

    private List<UUID> missingOf(List<UUID> controllers) {
        return controllers.stream()
                .filter(id -> !id.equals(context.self()) && peers.linkWith(id) == null)
                .toList();
    }

    /** The charter for other controllers. It has to be part of the next amendment. */
    Listing.Charter charterFor(List<UUID> controllers) {
        return new Listing.Charter(
                context.newUuid(), versionAfter(context.directory().highest(), 1), controllers);
    }

    /** For the one that {@link #leads}. */
    void amend(List<Listing> listings, Consumer<Consensus.Outcome> then) {
        Increment amendment = draft(listings, context.directory().highest());
        Bytes encoded = amendment.encoded();
        if (encoded.length() > Consensus.AMENDMENT_BYTES - Gossip.PAGE_BYTES - 4096) {
            throw new MessageQueueException(
                    ErrorCode.INSUFFICIENT_RESOURCES,
                    "that changes too much of the directory at once; take it apart in steps");
        }
        if (seat == null) {
            gossip.learn(amendment);
            then.accept(Consensus.Outcome.AGREED);
        } else {
            seat.propose(
                    amendment.from(),
                    amendment.to(),
                    encoded,
                    // A seat that is left for the next council cannot tell that this very amendment has ended it.
                    outcome -> context.turns()
                            .soon(() ->
                                    then.accept(listings.contains(charter()) ? Consensus.Outcome.AGREED : outcome)));
        }
    }

    /** Makes this machine the only controller, with its own copy as the truth. */
    void takeOver(List<Listing> listings, boolean recovers) {
        if (!context.directory().isWhole()) {
            context.journal().apply(new DirectoryChange.Trusted());
        }
        long since = versionAfter(context.directory().highest(), recovers ? ERAS_PER_RECOVERY : 1);
        List<Listing> all = new ArrayList<>(listings);
        all.add(new Listing.Charter(context.newUuid(), since, List.of(context.self())));
        gossip.learn(draft(all, since));
        restoring = false;
    }

    /** Takes the key if it is the enterprise's, and says whether it is. */
    boolean takeKey(Bytes authority, Bytes secret) {
        Notary notary = context.uplink().notary();
        try {
            if (!notary.verify(authority, authority, notary.sign(secret, authority))) {
                return false;
            }
        } catch (IllegalStateException noKey) {
            return false;
        }
        context.journal().apply(roster.identity().in(authority, secret));
        return true;
    }

    void setRestoring() {
        restoring = true;
    }

    @Override
    public boolean canOutbid(long version) {
        return seat == null
                && leads()
                && version >>> ERA_SHIFT == context.directory().version() >>> ERA_SHIFT;
    }

    @Override
    public void outbid(long version) {
        gossip.learn(draft(List.of(), version));
    }

    private Increment draft(List<Listing> listings, long past) {
        long to = listings.stream()
                .filter(Listing.Charter.class::isInstance)
                .map(charter -> ((Listing.Charter) charter).since())
                .findFirst()
                .orElseGet(() -> versionAfter(past, 0));
        Increment amendment = context.directory().amendment(to, listings);
        return roster.hasJoined() ? gossip.signed(amendment) : amendment;
    }

    /** The time makes a version that a restored controller has not used before. */
    private long versionAfter(long version, int eras) {
        long nowMs = Math.max(0, Math.min(context.time().wallMs(), 1L << (ERA_SHIFT - 1)));
        return Math.max(version + 1, (((version >>> ERA_SHIFT) + eras) << ERA_SHIFT) + nowMs);
    }

    private Listing.Charter charter() {
        return context.listings().charter();
    }

    private boolean isAlone() {
        return charter().controllers().equals(List.of(context.self()));
    }

    @Override
    public void onDirectoryChanged(Increment increment, boolean all) {
        if (isAlone() && context.directory().version() == 0) {
            context.journal().apply(new DirectoryChange.Trusted()); // There is nobody to start over from.
        }
    }

    @Override
    public void onRosterChanged() {
        Listing.Charter charter = charter();
        if (seat != null && !charter.council().equals(seatedIn)) {
            seat.leave();
            seat = null;
        }
        if (!context.directory().isWhole()) {
            return;
        }
        if (!charter.controllers().contains(context.self())) {
            if (roster.hasAuthority() && !restoring && !charter.controllers().isEmpty()) {
                context.journal().apply(roster.identity().in(roster.identity().authority(), Bytes.EMPTY));
            }
        } else if (!roster.hasAuthority()) {
            context.turns().soon(this::askForKey);
        } else if (seat == null && !isAlone() && consensus != null) {
            seatedIn = charter.council();
            seat = consensus.convene(
                    new Consensus.Council(charter.council(), charter.since(), charter.controllers()),
                    context.self(),
                    clerk.of(charter.council()));
        }
    }

    private void askForKey() {
        if (context.listings().isController(context.self()) && !roster.hasAuthority()) {
            charter().controllers().stream()
                    .map(peers::linkWith)
                    .filter(Objects::nonNull)
                    .forEach(link -> link.send(new DirectoryFrame.Authority(Bytes.EMPTY)));
        }
    }

    @Override
    public void onFrame(Link link, Peer peer, Frame frame) {
        if (frame instanceof DirectoryFrame.Deliberation said
                && seat != null
                && said.council().equals(seatedIn)) {
            seat.onMessage(peer.id, said.message());
        } else if (frame instanceof DirectoryFrame.Sounding) {
            link.send(new DirectoryFrame.Fitness(unfitness()));
        } else if (frame instanceof DirectoryFrame.Authority key
                && context.listings().isController(peer.id)) {
            if (key.secret().length() == 0 && context.isController()) {
                link.send(new DirectoryFrame.Authority(roster.identity().authoritySecret()));
            } else if (key.secret().length() > 0
                    && !roster.hasAuthority()
                    && takeKey(roster.identity().authority(), key.secret())) {
                onRosterChanged();
            }
        }
    }

    @Override
    public void onDown(Link link, Peer peer) {
        if (seat != null) {
            seat.onLinkDown(peer.id);
        }
    }

    @Override
    public void tick() {
        askForKey();
    }

    @Override
    public void step() {
        clerk.step();
    }

    @Override
    public boolean hasStep() {
        return clerk.hasStep();
    }
}
