package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.Addresses;
import io.lanner.engine.link.Network;
import io.lanner.engine.state.EnterpriseChange;
import io.lanner.engine.state.Journal;
import io.lanner.engine.state.Member;
import io.lanner.engine.state.Roster;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/** Makes what this machine knows of the members, itself included, hold for its links and addresses. */
final class Membership {

    private final Context context;
    private final Roster roster;
    private final Journal journal;
    private final Catalog catalog;
    private final Links links;
    private final List<Peers> kinds;
    private Bytes presented = Bytes.EMPTY;

    Membership(Local local, Links links, Peers peers, Peers trunks) {
        this.context = local.context();
        this.roster = context.roster();
        this.journal = context.journal();
        this.catalog = local.catalog();
        this.links = links;
        this.kinds = List.of(peers, trunks);
    }

    /** Tells everything that depends on the roster to look again. */
    void announce() {
        Member self = roster.member(context.state().id());
        EnterpriseChange.NextKey next = roster.nextKey();
        if (self != null && next != null && self.keys().key().hasSameContent(next.key())) {
            EnterpriseChange.Identity old = roster.identity();
            journal.apply(
                    new EnterpriseChange.Identity(next.secret(), next.key(), old.authority(), old.authoritySecret()));
        }
        Bytes certificate =
                self == null || !roster.hasJoined() ? Bytes.EMPTY : self.keys().certificate();
        if (!certificate.hasSameContent(presented)) {
            presented = certificate;
            EnterpriseChange.Identity identity = roster.identity();
            context.uplink()
                    .network()
                    .present(
                            certificate.length() == 0
                                    ? null
                                    : new Network.Credentials(identity.secret(), certificate, identity.authority()));
        }
        for (Link link : links.up()) {
            Member member = roster.member(Objects.requireNonNull(link.peer).id);
            if (member != null && member.removed()) {
                links.refuse(link, member.name() + " was removed from the enterprise");
            } else if (self == null || self.removed()) {
                links.close(link, "this machine is no longer a member");
            } else if (member != null && !member.hasKey(link.key)) {
                links.refuse(link, "the key that this link was opened with has been retired");
            }
        }
        catalog.forgetAddresses();
        links.tell(LinkService::onRosterChanged);
    }

    /** Takes a member's word on itself if that is new, and a controller has signed it. */
    void meet(Member member) {
        if (member.supersedes(roster.member(member.id()))) {
            checkSignature(context, member);
            journal.apply(new EnterpriseChange.MemberKnown(member));
            announce();
        }
    }

    static void checkSignature(Context context, Member member) {
        if (!context.uplink()
                .notary()
                .verify(context.roster().identity().authority(), member.signedPart(), member.signature())) {
            throw new MessageQueueException(
                    ErrorCode.ACCESS_DENIED, "a member was not signed by this enterprise's controller");
        }
    }

    /** No addresses say nothing: the member's directory may be open in a short command. */
    void noteAddresses(UUID member, List<String> addresses) {
        EnterpriseChange.Acquaintance known = roster.acquaintance(member);
        if (!roster.isAcquainted(member) || !(addresses.isEmpty() || addresses.equals(known.told()))) {
            journal.apply(new EnterpriseChange.Acquaintance(member, addresses, known.given()));
        }
    }

    void setAddress(Member member, String address) {
        List<String> given = address.isEmpty() ? List.of("") : Addresses.standard(List.of(address));
        journal.apply(new EnterpriseChange.Acquaintance(
                member.id(), roster.acquaintance(member.id()).told(), given.get(0)));
        announce();
        for (Peers kind : kinds) {
            Peer peer = kind.of(member.id());
            peer.lastGood = "";
            if (peer.wanted || !peer.trunk) {
                kind.hurry(peer);
            }
        }
    }

    /** Becomes a new machine that belongs to no enterprise, with all its queues and messages. */
    void resetIdentity(String name) {
        links.closeAll(context.state().name() + " has left the enterprise");
        journal.apply(new EnterpriseChange.Renamed(context.newUuid(), name));
        announce();
    }
}
