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
    private final Membership membership;
    private final Controller controller;
    private final UUID run;

    Handshakes(Context context, Links links, Peers peers, Membership membership, Controller controller) {
        this.context = context;
        this.roster = context.roster();
        this.links = links;
        this.peers = peers;
        this.membership = membership;
        this.controller = controller;
        this.run = context.newUuid();
    }

    Connection accept(Outlet outlet, Bytes key) {
        return links.open(
                outlet,
                key,
                false,
                link -> link.greeter = frame -> {
                    if (frame instanceof LinkFrame.Join join) {
                        link.greeter = more -> {
                            throw unexpected(more);
                        };
                        controller.admit(link, join);
                    } else {
                        LinkFrame.Hello hello = check(link, frame);
                        link.send(hello());
                        awaitReady(link, hello);
                    }
                });
    }

    void greet(Link link, Peer peer) {
        if (peers.obstacle(peer) != null) {
            links.close(link, "it is no longer wanted");
            return;
        }
        link.send(hello());
        link.greeter = frame -> {
            LinkFrame.Hello hello = check(link, frame);
            if (!hello.member().id().equals(peer.id)) {
                throw refusal("another machine answers there");
            }
            link.send(new LinkFrame.Ready());
            awaitReady(link, hello);
        };
    }

    private LinkFrame.Hello hello() {
        Member self = Objects.requireNonNull(roster.member(context.state().id()));
        return new LinkFrame.Hello(run, self, context.uplink().network().addresses(), roster.digest());
    }

    private LinkFrame.Hello check(Link link, Frame frame) {
        if (!(frame instanceof LinkFrame.Hello hello)) {
            throw unexpected(frame);
        }
        if (!roster.hasJoined()) {
            throw refusal(context.state().name() + " is not a member of any enterprise");
        }
        Addresses.standard(hello.addresses());
        if (hello.member().hasKey(link.key)) {
            membership.merge(List.of(hello.member()), null);
        }
        checkMember(link, hello.member().id());
        link.trusted = true;
        link.run = hello.run();
        link.rosterDigest = hello.digest();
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
            Peer peer = peers.of(hello.member().id());
            if (peers.adopt(link, peer)) {
                if (!link.dialled) {
                    link.send(new LinkFrame.Ready());
                }
                links.raise(link, peer);
                List<String> addresses = Addresses.standard(hello.addresses());
                membership.meet(peer.id, addresses);
                controller.onSeenAt(peer.id, addresses);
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
