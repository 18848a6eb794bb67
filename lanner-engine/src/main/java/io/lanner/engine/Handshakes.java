package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.engine.link.Addresses;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.LinkFrame;
import io.lanner.engine.state.Member;
import io.lanner.engine.state.Roster;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/** Decides who is at the other end of a new link, and whether it is let in. */
final class Handshakes {
    private final Context context;
    private final Roster roster;
    private final Links links;
    private final Peers peers;
    private final Peers trunks;
    private final Membership membership;
    private final Invitations invitations;
    private final UUID run;

    Handshakes(
            Context context, Links links, Peers peers, Peers trunks, Membership membership, Invitations invitations) {
        this.context = context;
        this.roster = context.roster();
        this.links = links;
        this.peers = peers;
        this.membership = membership;
        this.trunks = trunks;
        this.invitations = invitations;
        this.run = context.newUuid();
    }

    Connection accept(Outlet outlet, Bytes key) {
        return links.open(outlet, key, false, this::awaitHello);
    }

    /** For one that has come through trunks, by way of those machines as seen from here. */
    Connection acceptTunnelled(Outlet outlet, Bytes key, List<UUID> relays) {
        return links.open(outlet, key, false, link -> {
            link.tunnelled = true;
            link.relays = relays;
            awaitHello(link);
        });
    }

    private void awaitHello(Link link) {
        link.greeter = frame -> {
            if (frame instanceof LinkFrame.Join join) {
                invitations.admit(link, join);
            } else {
                LinkFrame.Hello hello = check(link, frame);
                link.trunk = hello.trunk();
                link.rank = hello.rank();
                if (link.trunk && link.tunnelled) {
                    throw unexpected(frame);
                }
                link.send(hello(link));
                awaitReady(link, hello);
            }
        };
    }

    void greet(Link link, Peer peer) {
        if (peers.obstacle(peer) != null) {
            links.close(link, "it is no longer wanted");
            return;
        }
        link.send(hello(link));
        link.greeter = frame -> {
            LinkFrame.Hello hello = check(link, frame);
            if (!hello.member().id().equals(peer.id)) {
                throw refusal("another machine answers there");
            }
            link.send(new LinkFrame.Ready());
            awaitReady(link, hello);
        };
    }

    private LinkFrame.Hello hello(Link link) {
        Member self = Objects.requireNonNull(roster.member(context.state().id()));
        return new LinkFrame.Hello(run, self, context.uplink().network().addresses(), link.trunk, link.rank);
    }

    private LinkFrame.Hello check(Link link, Frame frame) {
        if (!(frame instanceof LinkFrame.Hello hello)) {
            throw unexpected(frame);
        }
        if (!roster.hasJoined() || roster.member(context.self()) == null) {
            throw refusal(context.state().name() + " is not a member of any enterprise");
        }
        Addresses.standard(hello.addresses());
        if (hello.member().hasKey(link.key)) {
            membership.meet(hello.member());
        }
        checkMember(link, hello.member().id());
        link.trusted = true;
        link.run = hello.run();

        return hello;
    }

    private void checkMember(Link link, UUID id) {
        Member member = roster.member(id);
        if (member == null || !member.hasKey(link.key)) {
            throw refusal("the certificate is not that of a member; join with: lanner join");
        }
        if (member.removed()) {
            throw refusal(
                    member.name()
                            + " was removed from the enterprise; to come back, run lanner identity reset there, and join again");
        }
        if (id.equals(context.state().id())) {
            throw refusal(Peers.CLONED);
        }
    }

    /** That frame answers one of ours, so it shows that its sender is alive now, however long its greeting took. */
    private void awaitReady(Link link, LinkFrame.Hello hello) {
        link.greeter = frame -> {
            if (!(frame instanceof LinkFrame.Ready)) {
                throw unexpected(frame);
            }
            checkMember(link, hello.member().id());
            Peers kind = link.trunk ? trunks : peers;
            Peer peer = kind.of(hello.member().id());
            if (kind.adopt(link, peer)) {
                if (!link.dialled) {
                    link.send(new LinkFrame.Ready());
                }
                links.raise(link, peer);
                membership.noteAddresses(peer.id, Addresses.standard(hello.addresses()));
            }
        };
    }

    static MessageQueueException unexpected(Frame frame) {
        return Decoder.garbled(frame.getClass().getSimpleName() + " came during the greeting");
    }

    private static MessageQueueException refusal(String reason) {
        return new MessageQueueException(ErrorCode.ACCESS_DENIED, reason);
    }
}
