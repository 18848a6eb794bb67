package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.Addresses;
import io.lanner.engine.link.LinkFrame;
import io.lanner.engine.link.Notary;
import io.lanner.engine.link.Token;
import io.lanner.engine.state.EnterpriseChange;
import io.lanner.engine.state.Member;
import io.lanner.engine.state.Roster;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The enterprise's authority: it invites, admits and removes, and renews every certificate through the roster. */
final class Controller implements LinkService {
    private static final long RENEWAL_MS = Duration.ofDays(90).toMillis();
    private static final long LONGEST_INVITATION_MS = Duration.ofDays(90).toMillis();

    /** An expired token is told from an unknown one for this long. */
    private static final long INVITATION_MEMORY_MS = Duration.ofDays(7).toMillis();

    private static final UUID NOBODY = new UUID(0, 0);
    private static final int TICKS_PER_LOOK = 10;
    private static final int KEY_BYTES = 2048;

    private final Context context;
    private final Roster roster;
    private final Notary notary;
    private final Membership membership;
    private long ticks;

    Controller(Context context, Membership membership) {
        this.context = context;
        this.roster = context.roster();
        this.notary = context.uplink().notary();
        this.membership = membership;
    }

    /** The first invitation founds the enterprise. */
    Token invite(long validMs, List<String> given) {
        if (validMs <= 0 || validMs > LONGEST_INVITATION_MS) {
            throw invalid("a token can be valid for up to 90 days, and has to be for some time");
        }
        if (roster.hasJoined()) {
            requireController("invites");
        }
        Member self = roster.member(context.state().id());
        List<String> listening = context.uplink().network().addresses();
        List<String> addresses = !given.isEmpty()
                ? Addresses.standard(given)
                : listening.isEmpty() && self != null ? self.addresses() : listening;
        if (addresses.isEmpty()) {
            throw invalid("nothing listens here for the other machine to dial; first start: lanner serve");
        }
        long nowMs = context.time().wallMs();
        context.journal().apply(new EnterpriseChange.InvitationsForgotten(nowMs - INVITATION_MEMORY_MS));
        if (roster.invitationCount() >= Caps.MEMBERS) {
            throw Caps.reached(Caps.MEMBERS, "recent invitations", "use those, or wait");
        }
        if (!roster.hasJoined()) {
            found(listening);
        }
        UUID secret = new UUID(context.random().nextLong(), context.random().nextLong());
        context.journal().apply(new EnterpriseChange.Invitation(Token.digest(secret), nowMs + validMs, NOBODY));
        return new Token(Token.digest(roster.identity().key()), secret, addresses);
    }

    private void found(List<String> addresses) {
        String name = MachineNames.checkName(context.state().name());
        Notary.Keys own = notary.newKeys();
        Notary.Keys authority = notary.newKeys();
        Bytes certificate = notary.found(authority, context.time().wallMs());
        context.journal()
                .apply(new EnterpriseChange.Identity(own.secret(), own.key(), certificate, authority.secret()));
        sign(certify(
                Member.newcomer(context.state().id(), name, addresses, own.key(), roster.newestSealingKey(), true)));
    }

    /** A machine that did not hear the answer may use its token again, and no other may. */
    void admit(Link link, LinkFrame.Join join) {
        EnterpriseChange.Invitation invitation = roster.invitation(Token.digest(join.secret()));
        if (invitation == null) {
            throw refusal("the token is unknown here");
        }
        Member known = roster.member(join.id());
        boolean repeat = invitation.usedBy().equals(join.id())
                && known != null
                && !known.removed()
                && known.key().hasSameContent(join.key());
        if (!repeat) {
            checkNewcomer(invitation, join);
            Member member = certify(Member.newcomer(
                    join.id(),
                    join.name(),
                    Addresses.standard(join.addresses()),
                    join.key(),
                    join.sealingKey(),
                    false));
            context.journal()
                    .apply(new EnterpriseChange.Invitation(invitation.digest(), invitation.expiresMs(), join.id()));
            sign(member);
        }
        membership.sendAll(link);
        link.send(new LinkFrame.Admitted(roster.identity().authority()));
    }

    private void checkNewcomer(EnterpriseChange.Invitation invitation, LinkFrame.Join join) {
        if (!invitation.usedBy().equals(NOBODY)) {
            throw refusal("the token has been used");
        }
        if (context.time().wallMs() > invitation.expiresMs()) {
            throw refusal("the token expired at " + Instant.ofEpochMilli(invitation.expiresMs()));
        }
        if (roster.member(join.id()) != null || join.id().equals(NOBODY)) {
            throw invalid("a member has or had this identity; run lanner identity reset, then join again");
        }
        Member namesake = roster.named(MachineNames.checkName(join.name()));
        if (namesake != null && !namesake.removed()) {
            throw invalid("the name " + namesake.name()
                    + " is taken; join with another --name, or first run on the controller: lanner machine remove "
                    + namesake.name());
        }
        if (roster.members().size() >= Caps.MEMBERS) {
            throw Caps.reached(Caps.MEMBERS, "machines", "found another enterprise");
        }
    }

    void remove(String name) {
        requireController("removes machines");
        Member member = roster.named(name);
        if (member == null) {
            throw new MessageQueueException(
                    ErrorCode.MACHINE_NOT_FOUND, "no machine has that name; see the names with: lanner machine list");
        }
        if (member.controller()) {
            throw invalid("the controller cannot be removed");
        }
        if (!member.removed()) {
            sign(member.asRemoved());
        }
    }

    void rekey(UUID id, LinkFrame.Rekey request) {
        Member member = roster.member(id);
        if (member == null || member.removed()) {
            return;
        }
        boolean listed = member.key().hasSameContent(request.key());
        if (!listed && !request.inUse() && member.formerKey().length() == 0) {
            sign(certify(member.withKeys(request.key(), member.key(), request.sealingKey())));
        } else if (listed && request.inUse() && member.formerKey().length() > 0) {
            sign(member.withKeys(member.key(), Bytes.EMPTY, member.sealingKey()));
        }
    }

    void onSeenAt(UUID id, List<String> addresses) {
        Member member = roster.member(id);
        if (roster.isController()
                && member != null
                && !member.removed()
                && !addresses.isEmpty()
                && !addresses.equals(member.addresses())) {
            sign(member.at(addresses));
        }
    }

    @Override
    public void tick() {
        if (!roster.isController()) {
            return;
        }
        if (ticks++ % TICKS_PER_LOOK == 0) {
            onSeenAt(context.state().id(), context.uplink().network().addresses());
        }
        long nowMs = context.time().wallMs();
        Optional<Member> due = roster.members().stream()
                .filter(member -> !member.removed() && Math.abs(nowMs - member.certifiedMs()) > RENEWAL_MS)
                .findFirst();
        try {
            due.ifPresent(member -> sign(certify(member)));
        } catch (MessageQueueException cannotIssueHere) {
            // An embedding program may lack the library. No member is shut out for a certificate's age.
        }
    }

    private Member certify(Member member) {
        if (member.key().length() > KEY_BYTES || member.sealingKey().length() > KEY_BYTES) {
            throw invalid("a machine's key is limited to " + KEY_BYTES + " bytes");
        }
        EnterpriseChange.Identity identity = roster.identity();
        long nowMs = context.time().wallMs();
        return member.certified(
                notary.certify(identity.authority(), identity.authoritySecret(), member.name(), member.key(), nowMs),
                nowMs);
    }

    /** The time makes a version that a restored controller has not used before. */
    private void sign(Member member) {
        long version = Math.max(member.version() + 1, context.time().wallMs());
        Bytes signature = notary.sign(
                roster.identity().authoritySecret(),
                member.signed(version, Bytes.EMPTY).signedPart());
        membership.publish(List.of(member.signed(version, signature)), null);
    }

    private void requireController(String deed) {
        if (!roster.isController()) {
            Member controller = roster.controller();
            throw invalid(
                    controller == null
                            ? "this machine belongs to no enterprise"
                            : "only the controller " + deed + "; run this on " + controller.name());
        }
    }

    private static MessageQueueException refusal(String cause) {
        return new MessageQueueException(ErrorCode.ACCESS_DENIED, cause + "; get a new one with: lanner invite");
    }

    private static MessageQueueException invalid(String message) {
        return new MessageQueueException(ErrorCode.INVALID_PARAMETER, message);
    }
}
