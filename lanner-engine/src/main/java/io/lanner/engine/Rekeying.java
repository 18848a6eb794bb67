package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.access.Office;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.LinkFrame;
import io.lanner.engine.link.Notary;
import io.lanner.engine.state.EnterpriseChange;
import io.lanner.engine.state.Member;
import io.lanner.engine.state.Roster;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * Replaces this machine's keys. It keeps the new ones on disk, asks the controller to list them, takes them into use when it
 * sees them listed, and then has the former key retired. So whatever is lost on the way, it always holds a key that admits it.
 */
final class Rekeying implements LinkService {
    private static final int SEALING_KEYS = 1024;

    private final Local local;
    private final Context context;
    private final Roster roster;
    private final Peers peers;
    private final Controller controller;

    Rekeying(Local local, Peers peers, Controller controller) {
        this.local = local;
        this.context = local.context();
        this.roster = context.roster();
        this.peers = peers;
        this.controller = controller;
    }

    /** Runs a step that founds or joins an enterprise, once this machine has a sealing key that it shares with no copy of itself. */
    void beforeJoining(Runnable step) {
        if (roster.identity().key().length() > 0) {
            step.run();
            return;
        }
        withSealingKeys(keys -> {
            if (roster.identity().key().length() == 0) {
                context.journal().apply(new EnterpriseChange.SealingKey(keys.secret(), keys.key()));
            }
            step.run();
        });
    }

    void withSealingKeys(Consumer<Notary.Keys> then) {
        Office office = context.office();
        office.offload(office.warden().hashing(), context.uplink().notary()::newSealingKeys, keys -> {
            then.accept(keys);
            context.journal().commit();
        });
    }

    void rotate(Notary.Keys sealing, boolean discardOld) {
        Member self = roster.member(context.state().id());
        if (self == null || self.removed()) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER, "this machine belongs to no enterprise, and so has no keys");
        }
        if (roster.nextKey() != null || self.formerKey().length() > 0) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    "the last rotation still waits for the controller; let the two connect first");
        }
        if (discardOld) {
            List.copyOf(roster.sealingKeys()).stream()
                    .filter(pair -> !pair.key().hasSameContent(self.sealingKey()))
                    .forEach(pair -> context.journal().apply(new EnterpriseChange.SealingKey(Bytes.EMPTY, pair.key())));
            local.seals().forgetUnwrapped();
        } else if (roster.sealingKeys().size() >= SEALING_KEYS) {
            throw Caps.reached(SEALING_KEYS, "earlier keys", "discard the old ones");
        }
        Notary.Keys next = context.uplink().notary().newKeys();
        context.journal().apply(new EnterpriseChange.SealingKey(sealing.secret(), sealing.key()));
        context.journal().apply(new EnterpriseChange.NextKey(next.secret(), next.key()));
        ask();
    }

    @Override
    public void onUp(Link link, Peer peer) {
        Member member = roster.member(peer.id);
        if (member != null && member.controller()) {
            ask();
        }
    }

    @Override
    public void onRosterChanged() {
        Member self = roster.member(context.state().id());
        if (self != null && (roster.nextKey() != null || self.formerKey().length() > 0)) {
            context.turns().soon(this::ask);
        }
    }

    @Override
    public void onFrame(Link link, Peer peer, Frame frame) {
        if (frame instanceof LinkFrame.Rekey rekey && roster.isController()) {
            grant(peer.id, rekey);
        }
    }

    private void ask() {
        Member self = roster.member(context.state().id());
        Member authority = roster.controller();
        EnterpriseChange.NextKey next = roster.nextKey();
        if (self == null
                || self.removed()
                || authority == null
                || (next == null && self.formerKey().length() == 0)) {
            return;
        }
        LinkFrame.Rekey request = new LinkFrame.Rekey(
                next == null ? roster.identity().key() : next.key(), roster.newestSealingKey(), next == null);
        Link link = roster.isController() ? null : peers.of(authority.id()).link;
        if (link != null) {
            link.send(request);
        } else if (roster.isController()) {
            grant(self.id(), request);
        }
    }

    private void grant(UUID member, LinkFrame.Rekey request) {
        try {
            controller.rekey(member, request);
        } catch (MessageQueueException cannotIssueHere) {
            // An embedding program may lack the library. The old keys go on working, and it is asked again at the next
            // start.
        }
        context.journal().commit();
    }
}
