package io.lanner.engine;

import static io.lanner.engine.access.Office.invalid;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.DirectoryReply;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Reply;
import io.lanner.engine.state.DirectoryChange;
import io.lanner.engine.state.EnterpriseChange;
import io.lanner.engine.state.Increment;
import io.lanner.engine.state.Listing;
import io.lanner.engine.state.Member;
import io.lanner.engine.state.Roster;
import java.util.List;

/**
 * The way back after controllers are lost. A page of a backup is the enterprise's certificate, its secret key and an
 * {@link Increment}, whose signature shows that it is undamaged.
 */
final class Recovery {
    /** No controller gets this far, and it leaves room to count on. */
    private static final long HIGHEST_VERSION = 1L << 62;

    private final Context context;
    private final Roster roster;
    private final Gossip gossip;
    private final Council council;
    private final MachineDrafts drafts;

    Recovery(Context context, Gossip gossip, Council council, MachineDrafts drafts) {
        this.context = context;
        this.roster = context.roster();
        this.gossip = gossip;
        this.council = council;
        this.drafts = drafts;
    }

    Reply backup(long from) {
        if (!context.isController()) {
            throw invalid(
                    roster.hasJoined()
                            ? "only a controller has the enterprise's key; run this on "
                                    + context.namesOf(
                                            context.listings().charter().controllers(), " or ")
                            : "this machine belongs to no enterprise");
        } else if (!context.directory().isWhole()) {
            throw invalid("this controller's copy is catching up; try again, or use another");
        }
        Increment page = gossip.pageAfter(from);
        Encoder out = new Encoder(1024)
                .putBytes(roster.identity().authority())
                .putBytes(roster.identity().authoritySecret());
        page.encode(out);
        return new DirectoryReply.Page(page.to(), page.isLast(), out.bytes());
    }

    void restore(Bytes page) {
        Bytes authority;
        Bytes secret;
        Increment increment;
        try {
            Decoder in = new Decoder(page);
            authority = in.getBytes().copy();
            secret = in.getBytes().copy();
            increment = Increment.decode(in);
        } catch (MessageQueueException garbled) {
            throw damaged();
        }
        if (!context.uplink().notary().verify(authority, increment.signedPart(), increment.signature())
                || !canBeOutbid(increment)) {
            throw damaged();
        }
        boolean stranger = !roster.hasJoined();
        if (stranger) {
            MachineNames.checkName(context.state().name());
            Joining.prepare(context);
        } else if (!authority.hasSameContent(roster.identity().authority())) {
            throw invalid("the backup is of another enterprise; to leave this one, run: lanner identity reset");
        }
        if (!council.takeKey(authority, secret)) {
            throw damaged();
        }
        council.setRestoring();
        if (stranger) {
            context.journal().apply(new DirectoryChange.Emptied());
        }
        gossip.learn(increment);
    }

    /** What no later amendment could replace would be amended without end. */
    private static boolean canBeOutbid(Increment page) {
        return page.to() <= page.asOf()
                && page.asOf() < HIGHEST_VERSION
                && page.listings().stream()
                        .allMatch(each -> each.version() <= page.to()
                                && !(each.listing() instanceof Listing.Enrolment enrolment
                                        && enrolment.member().version() >= HIGHEST_VERSION));
    }

    void recover() {
        Member self = roster.member(context.self());
        Member namesake = roster.named(context.state().name());
        if (!roster.hasAuthority()) {
            throw invalid(
                    "this machine does not have the enterprise's key; run this on a controller, or use: lanner directory restore");
        } else if (self != null && self.removed()) {
            throw invalid("this machine was removed; run lanner identity reset, and restore a backup");
        } else if (self == null && namesake != null && !namesake.removed()) {
            throw invalid("the backup has a machine named " + namesake.name()
                    + "; run lanner identity reset --name with another, and restore again");
        }
        // They go on dialling the lost controllers until this one has told them.
        roster.members().stream()
                .map(Member::id)
                .filter(id -> !id.equals(context.self()) && !roster.isAcquainted(id))
                .toList()
                .forEach(id -> context.journal().apply(new EnterpriseChange.Acquaintance(id, List.of(), "")));
        council.takeOver(self == null ? drafts.enrol(Invitations.selfAsNewcomer(context)) : List.of(), true);
    }

    private static MessageQueueException damaged() {
        return invalid("the backup is damaged; use another");
    }
}
