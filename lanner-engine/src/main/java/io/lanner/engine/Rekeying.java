package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.access.Office;
import io.lanner.engine.link.Motion;
import io.lanner.engine.link.Notary;
import io.lanner.engine.state.EnterpriseChange;
import io.lanner.engine.state.Member;
import io.lanner.engine.state.Roster;
import java.util.List;
import java.util.function.Consumer;

/**
 * Replaces this machine's keys. It keeps the new ones on disk, asks the controllers to list them, takes them into use when it
 * sees them listed, and then has the former key retired. So whatever is lost on the way, it always holds a key that admits it.
 */
final class Rekeying implements LinkService {
    private static final int SEALING_KEYS = 1024;

    private final Local local;
    private final Context context;
    private final Roster roster;
    private final Chore chore;

    Rekeying(Local local, Petitions petitions) {
        this.local = local;
        this.context = local.context();
        this.roster = context.roster();
        this.chore = new Chore(context, petitions);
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
        if (roster.nextKey() != null || self.keys().formerKey().length() > 0) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    "the last rotation still waits for the controller; let the two connect first");
        }
        if (discardOld) {
            List.copyOf(roster.sealingKeys()).stream()
                    .filter(pair -> !pair.key().hasSameContent(self.keys().sealingKey()))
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
        if (context.listings().isController(peer.id)) {
            chore.hurry();
            ask();
        }
    }

    @Override
    public void onRosterChanged() {
        Member self = roster.member(context.state().id());
        if (self != null && (roster.nextKey() != null || self.keys().formerKey().length() > 0)) {
            context.turns().soon(this::ask);
        }
    }

    @Override
    public void tick() {
        ask();
    }

    private void ask() {
        Member self = roster.member(context.self());
        EnterpriseChange.NextKey next = roster.nextKey();
        if (self != null && (next != null || self.keys().formerKey().length() > 0) && chore.isReady()) {
            chore.submit(
                    new Motion.Rekey(
                            next == null ? roster.identity().key() : next.key(),
                            roster.newestSealingKey(),
                            next == null),
                    granted -> {});
        }
    }
}
