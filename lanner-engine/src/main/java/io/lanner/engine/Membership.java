package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.Addresses;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.LinkFrame;
import io.lanner.engine.link.Network;
import io.lanner.engine.state.EnterpriseChange;
import io.lanner.engine.state.Journal;
import io.lanner.engine.state.Member;
import io.lanner.engine.state.Roster;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Keeps this machine's copy of the roster, and passes on whatever is new to it. */
final class Membership implements LinkService {
    private static final int MEMBERS_PER_FRAME = 128;

    private final Context context;
    private final Roster roster;
    private final Journal journal;
    private final Catalog catalog;
    private final Links links;
    private final Peers peers;
    private Bytes presented = Bytes.EMPTY;

    Membership(Local local, Links links, Peers peers) {
        this.context = local.context();
        this.roster = context.roster();
        this.journal = context.journal();
        this.catalog = local.catalog();
        this.links = links;
        this.peers = peers;
    }

    /** Tells everything that depends on the roster to look again. */
    void announce() {
        Member self = roster.member(context.state().id());
        EnterpriseChange.NextKey next = roster.nextKey();
        if (self != null && next != null && self.key().hasSameContent(next.key())) {
            EnterpriseChange.Identity old = roster.identity();
            journal.apply(
                    new EnterpriseChange.Identity(next.secret(), next.key(), old.authority(), old.authoritySecret()));
        }
        Bytes certificate = self == null || !roster.hasJoined() ? Bytes.EMPTY : self.certificate();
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

    /** Takes in those that are new, if the controller signed them. */
    void merge(List<Member> members, @Nullable Peer from) {
        Member source = from == null ? null : roster.member(from.id);
        List<Member> fresh = new ArrayList<>();
        for (Member member : members) {
            if (member.supersedes(roster.member(member.id()))) {
                boolean firstHand = source != null && source.controller();
                if (!firstHand
                        && !context.uplink()
                                .notary()
                                .verify(roster.identity().authority(), member.signedPart(), member.signature())) {
                    throw new MessageQueueException(
                            ErrorCode.ACCESS_DENIED, "a member was not signed by this enterprise's controller");
                }
                fresh.add(member);
            }
        }
        if (!fresh.isEmpty()) {
            publish(fresh, from);
        }
    }

    void publish(List<Member> members, @Nullable Peer from) {
        for (Member member : members) {
            if (member.supersedes(roster.member(member.id()))) {
                journal.apply(new EnterpriseChange.MemberKnown(member));
            }
        }
        for (Link link : links.up()) {
            if (!Objects.equals(link.peer, from)) {
                send(link, members);
            }
        }
        announce();
    }

    void sendAll(Link link) {
        send(link, List.copyOf(roster.members()));
    }

    private static void send(Link link, List<Member> members) {
        for (int from = 0; from < members.size(); from += MEMBERS_PER_FRAME) {
            link.send(new LinkFrame.Members(members.subList(from, Math.min(members.size(), from + MEMBERS_PER_FRAME))));
        }
    }

    /** No addresses say nothing: the member's directory may be open in a short command. */
    void meet(UUID member, List<String> addresses) {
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
        peers.of(member.id()).lastGood = "";
        peers.hurry(peers.of(member.id()));
    }

    /** Becomes a new machine that belongs to no enterprise, with all its queues and messages. */
    void resetIdentity(String name) {
        links.closeAll(context.state().name() + " has left the enterprise");
        journal.apply(new EnterpriseChange.Renamed(context.newUuid(), name));
        announce();
    }

    @Override
    public void onUp(Link link, Peer peer) {
        if (link.rosterDigest != roster.digest()) {
            sendAll(link);
        }
    }

    @Override
    public void onFrame(Link link, Peer peer, Frame frame) {
        if (frame instanceof LinkFrame.Members members) {
            merge(members.members(), peer);
        }
    }
}
