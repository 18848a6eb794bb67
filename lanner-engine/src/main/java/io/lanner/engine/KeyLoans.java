package io.lanner.engine;

import io.lanner.core.address.Address;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Digests;
import io.lanner.core.wire.Envelope;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.LoanFrame;
import io.lanner.engine.state.DirectoryChange;
import io.lanner.engine.state.Listing;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Opens what was encrypted to a public queue's machine before the queue moved here, with a key that that machine lends. */
final class KeyLoans implements LinkService {
    private static final int REMEMBERED = 4096;

    private final Local local;
    private final Context context;
    private final Peers peers;
    private final Set<String> awaited = new HashSet<>();
    private final Set<String> refusals = new HashSet<>();

    KeyLoans(Local local, Peers peers) {
        this.local = local;
        this.context = local.context();
        this.peers = peers;
    }

    /** Returns once the message can be opened, or never will be. */
    void await(@Nullable Queue target, Envelope message) throws NoRoom {
        Listing.PublicQueue listed = target == null || !message.isSealed() || !target.isPublic()
                ? null
                : context.listings().queues().withId(target.definition().id());
        Bytes wrapped = listed == null ? null : local.seals().foreignKeyOf(message);
        if (listed == null || wrapped == null) {
            return;
        }
        List<UUID> lenders = listed.homes().stream()
                .filter(home -> !home.equals(context.self())
                        && context.liveMember(home) != null
                        && !refusals.contains(nameOf(home, wrapped)))
                .toList();
        for (UUID home : lenders) {
            Peer peer = peers.of(home);
            if (peer.link != null) {
                note(awaited, home, wrapped);
                peer.link.send(new LoanFrame.AskKey(listed.name(), wrapped));
            } else {
                peers.want(peer);
            }
        }
        if (!lenders.isEmpty()) {
            throw new NoRoom(
                    "a message was encrypted before its queue moved, and waits for the key from "
                            + context.namesOf(lenders, " or "),
                    0);
        }
    }

    @Override
    public void onFrame(Link link, Peer peer, Frame frame) {
        if (frame instanceof LoanFrame.AskKey ask) {
            DirectoryChange.Move move = ask.queue().length() > Address.MAX_NAME_LENGTH
                    ? null
                    : local.gazetteer().moveOf(ask.queue());
            Listing.PublicQueue queue = move == null
                    ? null
                    : context.listings().queues().withId(move.queue().id());
            if (move == null || queue == null || queue.machine().equals(peer.id)) {
                boolean lends = move != null && queue != null && move.source().equals(context.self());
                link.send(new LoanFrame.Key(
                        ask.wrapped(), lends ? local.seals().lend(ask.wrapped(), "./" + ask.queue()) : Bytes.EMPTY));
            } // Otherwise this copy of the directory is behind, and the other asks again.
        } else if (frame instanceof LoanFrame.Key key
                && awaited.remove(nameOf(peer.id, key.wrapped()))
                && !local.seals().borrow(key.wrapped(), key.key())) {
            note(refusals, peer.id, key.wrapped());
        }
    }

    private static void note(Set<String> loans, UUID lender, Bytes wrapped) {
        if (loans.size() >= REMEMBERED) {
            loans.clear();
        }
        loans.add(nameOf(lender, wrapped));
    }

    private static String nameOf(UUID lender, Bytes wrapped) {
        return lender + Digests.hex(wrapped);
    }
}
