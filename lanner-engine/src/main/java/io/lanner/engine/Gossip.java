package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.DirectoryFrame;
import io.lanner.engine.link.Frame;
import io.lanner.engine.state.Directory;
import io.lanner.engine.state.DirectoryChange;
import io.lanner.engine.state.Increment;
import io.lanner.engine.state.Listing;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps this machine's copy of the directory up to date, and helps its neighbours with theirs. Each says which version it has, and
 * whoever is behind asks one of the others. So a change crosses a link once, and only where it is needed.
 */
final class Gossip implements LinkService {
    static final int PAGE_BYTES = 192 << 10;

    /** Each has a signature to check. */
    private static final int INCREMENTS_PER_ANSWER = 16;

    private static final int PATIENCE_TICKS = 10;
    private static final int TICKS_PER_CALL = 5;

    /** An only controller that was restored from a copy of its disk has to get ahead of what it once signed. */
    interface Bidder {
        boolean canOutbid(long version);

        void outbid(long version);
    }

    private final Context context;
    private final Links links;
    private final Peers peers;
    private final Membership membership;

    /** Those that may have something for this machine, and those that wait for an answer, with their versions. */
    private final Set<Link> ahead = new LinkedHashSet<>();

    private final Map<Link, Long> questions = new LinkedHashMap<>();
    private @Nullable Bidder bidder;
    private @Nullable Link asked;
    private long askedAt;
    private int askedTicks;
    private long announced;

    /** Whether it is behind, and only a controller can help. */
    private boolean starved;

    private long ticks;

    Gossip(Context context, Links links, Peers peers, Membership membership) {
        this.context = context;
        this.links = links;
        this.peers = peers;
        this.membership = membership;
        this.announced = context.directory().version();
    }

    void bidWith(Bidder bidder) {
        this.bidder = bidder;
    }

    boolean isBehind() {
        return starved || !context.directory().isWhole();
    }

    /** Takes one that is known to be genuine, if it is the next. */
    boolean learn(Increment increment) {
        Directory directory = context.directory();
        if (!directory.isAdvancedBy(increment)) {
            return false;
        }
        boolean all = !directory.isWhole() && increment.isLast();
        context.journal().apply(new DirectoryChange.Learnt(increment));
        starved = false;
        if (directory.version() == 0) {
            ahead.addAll(links.up()); // It starts over.
        }
        links.tell(service -> service.onDirectoryChanged(increment, all));
        if (all || increment.listings().stream().anyMatch(each -> bearsOnLinks(each.listing()))) {
            membership.announce();
        }
        context.journal().commit();
        return true;
    }

    private static boolean bearsOnLinks(Listing listing) {
        return Stream.of("queue/", "list/", "account/", "member/").noneMatch(listing.key()::startsWith);
    }

    Increment verified(Increment increment) {
        Bytes authority = context.roster().identity().authority();
        if (!context.uplink().notary().verify(authority, increment.signedPart(), increment.signature())) {
            throw new MessageQueueException(
                    ErrorCode.ACCESS_DENIED,
                    "a change to the directory was not signed by this enterprise's controller");
        }
        return increment;
    }

    Increment signed(Increment increment) {
        return increment.signed(
                context.uplink().notary().sign(context.roster().identity().authoritySecret(), increment.signedPart()));
    }

    /** For a controller whose copy is whole. */
    Increment pageAfter(long version) {
        return signed(context.directory().page(version, PAGE_BYTES));
    }

    /** What a copy at that version needs next. */
    DirectoryFrame.Increments answerTo(long version) {
        Directory directory = context.directory();
        List<Increment> recent = directory.recent().after(version, INCREMENTS_PER_ANSWER, PAGE_BYTES);
        boolean suffices =
                !recent.isEmpty() && recent.get(recent.size() - 1).to() == directory.version() && version != 0;
        if (!suffices && context.isController() && directory.isWhole() && version < directory.version()) {
            return new DirectoryFrame.Increments(List.of(pageAfter(version)));
        }
        return new DirectoryFrame.Increments(
                recent.isEmpty() ? directory.recent().latest() : recent);
    }

    @Override
    public void onUp(Link link, Peer peer) {
        if (context.directory().isWhole()) {
            link.send(new DirectoryFrame.Edition(context.directory().version()));
        }
    }

    @Override
    public void onDown(Link link, Peer peer) {
        ahead.remove(link);
        questions.remove(link);
        asked = link.equals(asked) ? null : asked;
    }

    @Override
    public void onFrame(Link link, Peer peer, Frame frame) {
        if (frame instanceof DirectoryFrame.Edition edition) {
            link.edition = edition.version();
            ahead.add(link);
        } else if (frame instanceof DirectoryFrame.Introduction introduction) {
            membership.meet(introduction.sender());
        } else if (frame instanceof DirectoryFrame.Ask ask) {
            questions.put(link, ask.version());
        } else if (frame instanceof DirectoryFrame.Increments answer && link.equals(asked)) {
            asked = null;
            take(link, answer.increments());
        }
    }

    private void take(Link link, List<Increment> increments) {
        boolean helped = context.directory().version() != askedAt; // It has got on otherwise, and asks anew.
        for (Increment increment : increments) {
            // Taking the end of a history that it has left would mix the two, with nobody to start over from.
            if (context.directory().isAdvancedBy(increment)
                    && (!canOutbid(increment) || context.directory().isContinuedBy(increment))) {
                // One that makes it start over is no help, or it would be fetched again and again.
                helped = learn(verified(increment)) && context.directory().version() != 0;
            } else if (increment.asOf() > context.directory().highest()) {
                Increment latest = increments.stream()
                        .filter(this::canOutbid)
                        .max(Comparator.comparingLong(Increment::asOf))
                        .orElse(increment);
                if (canOutbid(verified(latest))) {
                    Objects.requireNonNull(bidder).outbid(latest.asOf());
                    helped = true;
                }
                break;
            }
        }
        if (!helped) {
            ahead.remove(link); // Until it has more to offer. A controller is asked again in any case.
            starved = link.edition > context.directory().version();
        }
    }

    private boolean canOutbid(Increment increment) {
        return bidder != null && increment.asOf() > context.directory().highest() && bidder.canOutbid(increment.asOf());
    }

    @Override
    public void step() {
        Directory directory = context.directory();
        if (directory.version() != announced && directory.isWhole()) {
            announced = directory.version();
            links.up().forEach(link -> link.send(new DirectoryFrame.Edition(announced)));
        }
        if (!questions.isEmpty()) {
            for (Link link : questions.keySet().stream().filter(Link::hasRoom).toList()) {
                link.send(answerTo(Objects.requireNonNull(questions.remove(link))));
            }
        }
        if (asked == null && !ahead.isEmpty()) {
            ahead.removeIf(link -> link.edition <= directory.version());
            ahead.stream().findFirst().ifPresent(link -> {
                asked = link;
                askedAt = directory.version();
                askedTicks = 0;
                link.send(new DirectoryFrame.Ask(directory.version()));
            });
        }
    }

    @Override
    public void tick() {
        if (asked != null && ++askedTicks > PATIENCE_TICKS && ahead.size() > 1) {
            ahead.remove(asked);
            asked = null;
        }
        List<UUID> controllers = context.listings().charter().controllers();
        if (++ticks % TICKS_PER_CALL == 0 && asked == null && needsController() && !controllers.isEmpty()) {
            UUID chosen = controllers.get(context.random().nextInt(controllers.size()));
            Link link = peers.linkWith(chosen);
            if (link != null) {
                ahead.add(link);
            } else if (!chosen.equals(context.self())) {
                peers.want(peers.of(chosen));
            }
        }
    }

    @Override
    public void addNeeded(Set<UUID> members) {
        if (needsController()) {
            members.addAll(context.listings().charter().controllers());
        }
    }

    private boolean needsController() {
        return isBehind() || links.up().isEmpty();
    }
}
