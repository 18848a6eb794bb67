package io.lanner.engine;

import static io.lanner.engine.access.Office.invalid;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Reply;
import io.lanner.engine.link.Addresses;
import io.lanner.engine.link.DirectoryFrame;
import io.lanner.engine.link.LinkFrame;
import io.lanner.engine.link.Motion;
import io.lanner.engine.link.Notary;
import io.lanner.engine.link.Token;
import io.lanner.engine.state.EnterpriseChange;
import io.lanner.engine.state.Member;
import io.lanner.engine.state.Roster;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/** Gives out tokens, and admits the machines that bring them back. A token is known only to the controller that gave it out. */
final class Invitations {
    private static final long LONGEST_MS = Duration.ofDays(90).toMillis();

    /** An expired token is told from an unknown one for this long. */
    private static final long MEMORY_MS = Duration.ofDays(7).toMillis();

    private static final UUID NOBODY = new UUID(0, 0);

    private final Context context;
    private final Roster roster;
    private final Links links;
    private final Gossip gossip;
    private final Council council;
    private final MachineDrafts drafts;
    private final Petitions petitions;

    Invitations(
            Context context, Links links, Gossip gossip, Council council, MachineDrafts drafts, Petitions petitions) {
        this.context = context;
        this.roster = context.roster();
        this.links = links;
        this.gossip = gossip;
        this.council = council;
        this.drafts = drafts;
        this.petitions = petitions;
    }

    /** The first founds the enterprise. */
    Token invite(long validMs, List<String> given) {
        if (validMs <= 0 || validMs > LONGEST_MS) {
            throw invalid("a token can be valid for up to 90 days, and has to be for some time");
        }
        if (roster.hasJoined() && !context.isController()) {
            throw invalid("only a controller invites; run this on "
                    + context.namesOf(context.listings().charter().controllers(), " or "));
        }
        Member self = roster.member(context.self());
        List<String> listening = context.uplink().network().addresses();
        List<String> addresses = !given.isEmpty()
                ? Addresses.standard(given)
                : listening.isEmpty() && self != null ? self.addresses() : listening;
        if (addresses.isEmpty()) {
            throw invalid("nothing listens here for the other machine to dial; first start: lanner serve");
        }
        long nowMs = context.time().wallMs();
        context.journal().apply(new EnterpriseChange.InvitationsForgotten(nowMs - MEMORY_MS));
        if (roster.invitationCount() >= Caps.INVITATIONS) {
            throw Caps.reached(
                    Caps.INVITATIONS, "recent invitations", "use those, wait, or invite on another controller");
        }
        if (!roster.hasJoined()) {
            found();
        }
        UUID secret = new UUID(context.random().nextLong(), context.random().nextLong());
        context.journal().apply(new EnterpriseChange.Invitation(Token.digest(secret), nowMs + validMs, NOBODY));
        return new Token(Token.digest(roster.identity().key()), secret, addresses);
    }

    private void found() {
        MachineNames.checkName(context.state().name());
        Notary notary = context.uplink().notary();
        Notary.Keys own = notary.newKeys();
        Notary.Keys authority = notary.newKeys();
        Bytes certificate = notary.found(authority, context.time().wallMs());
        context.journal()
                .apply(new EnterpriseChange.Identity(own.secret(), own.key(), certificate, authority.secret()));
        council.takeOver(drafts.enrol(selfAsNewcomer(context)), false);
    }

    static Member selfAsNewcomer(Context context) {
        Roster roster = context.roster();
        return Member.newcomer(
                context.self(),
                context.state().name(),
                context.uplink().network().addresses(),
                roster.identity().key(),
                roster.newestSealingKey());
    }

    /** A machine that did not hear the answer may use its token again, and no other may. */
    void admit(Link link, LinkFrame.Join join) {
        link.greeter = frame -> {
            throw Handshakes.unexpected(frame);
        };
        EnterpriseChange.Invitation invitation = roster.invitation(Token.digest(join.secret()));
        Member known = context.liveMember(join.id());
        if (invitation == null) {
            throw refusal("the token is unknown here");
        } else if (invitation.usedBy().equals(join.id())
                && known != null
                && known.keys().key().hasSameContent(join.key())) {
            welcome(link, known);
            return;
        } else if (!invitation.usedBy().equals(NOBODY) && !invitation.usedBy().equals(join.id())) {
            throw refusal("the token has been used");
        } else if (context.time().wallMs() > invitation.expiresMs()) {
            throw refusal("the token expired at " + Instant.ofEpochMilli(invitation.expiresMs()));
        } else if (roster.member(join.id()) != null) {
            throw invalid("a member has or had this identity; run lanner identity reset, then join again");
        }
        setUser(invitation, join.id());
        Member newcomer = Member.newcomer(join.id(), join.name(), join.addresses(), join.key(), join.sealingKey());
        petitions.submit(new Motion.Enrol(newcomer), reply -> {
            Member member = context.liveMember(join.id());
            Reply.Failed failure = reply instanceof Reply.Failed failed ? failed : Registrar.undecided();
            if (reply instanceof Reply.Done && member != null) {
                welcome(link, member);
                return;
            } else if (failure.code() != ErrorCode.DIRECTORY_UNDECIDED && member == null) {
                setUser(invitation, NOBODY);
            }
            links.refuse(link, failure.message());
        });
    }

    private void setUser(EnterpriseChange.Invitation invitation, UUID machine) {
        context.journal().apply(new EnterpriseChange.Invitation(invitation.digest(), invitation.expiresMs(), machine));
    }

    private void welcome(Link link, Member member) {
        link.greeter = frame -> {
            if (!(frame instanceof DirectoryFrame.Ask ask) || !link.hasRoom()) {
                throw Handshakes.unexpected(frame);
            }
            link.send(gossip.answerTo(ask.version()));
        };
        link.send(new LinkFrame.Admitted(
                roster.identity().authority(), Objects.requireNonNull(roster.member(context.self())), member));
    }

    private static MessageQueueException refusal(String cause) {
        return new MessageQueueException(ErrorCode.ACCESS_DENIED, cause + "; get a new one with: lanner invite");
    }
}
