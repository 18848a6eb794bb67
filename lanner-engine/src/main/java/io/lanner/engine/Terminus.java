package io.lanner.engine;

import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import io.lanner.core.wire.Provenance;
import io.lanner.core.wire.Sender;
import io.lanner.engine.state.DirectoryChange;
import io.lanner.engine.state.Listing;
import io.lanner.engine.state.Member;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The queue that an {@link Inflow}'s address means. While the stream runs, that can be deleted, made again or moved. */
final class Terminus {
    /** Whether its queue is an MSMQ machine's, for which this one is the gateway. */
    final boolean onward;

    private final Local local;
    private final Context context;
    private final Destinations destinations;
    private final Address address;
    private final String path;
    private final Provenance from;
    private @Nullable Queue queue;

    Terminus(Local local, Destinations destinations, Address address, Provenance from) {
        this.onward = leadsOnward(address);
        this.local = local;
        this.context = local.context();
        this.destinations = destinations;
        this.address = address;
        this.path = address.toString();
        this.from = from;
    }

    static boolean leadsOnward(Address address) {
        return address instanceof Address.Http
                || (address instanceof Address.Named named && !named.machine().isDot());
    }

    /** Call it only between two atomic changes. */
    void findWayOnward() throws NoRoom {
        Machine machine = onward ? MachineNames.machineOf(address) : null;
        if (machine == null) {
            return;
        }
        Member gateway = local.names().gatewayFor(machine);
        if (gateway == null
                || !gateway.id().equals(context.self())
                || !local.names().isForeign(path)) {
            throw new NoRoom("the directory does not yet make it the gateway for " + machine.host(), 0);
        }
        try {
            destinations.checkWay(context.office().callers().visitor(from.source(), Sender.OWNER), path);
            queue = destinations.one(path);
        } catch (MessageQueueException e) {
            throw new NoRoom(e.getMessage(), 0);
        }
    }

    /** Null if there is none. One that leads onward is found only by {@link #findWayOnward}. */
    @Nullable
    Queue find() {
        if (!onward && (queue == null || queue.deleted)) {
            queue = address instanceof Address.SystemQueue system
                    ? local.catalog().system(system.kind())
                    : address instanceof Address.PrivateId id
                            ? local.catalog().privateQueue(id.number())
                            : local.catalog().findByPath(path);
        }
        return queue;
    }

    /** For a message that was staged, and so has a queue. It does not look again. */
    Queue lastFound() {
        return Objects.requireNonNull(queue);
    }

    boolean isSystemQueue() {
        return address instanceof Address.SystemQueue;
    }

    /** Whether its queue has moved to another machine, or has begun to. */
    boolean hasLeft() {
        if (onward
                || context.state().moves().isEmpty()
                || !(address instanceof Address.Named named)
                || named.isPrivate()) {
            return false;
        }
        DirectoryChange.Move move = local.gazetteer().moveOf(named.name());
        return move != null && move.phase() != DirectoryChange.Move.Phase.ARRIVING;
    }

    /** Whether its queue may have left and come back since that version of the directory, and so have got the stream elsewhere. */
    boolean mayHaveMovedSince(long edition) {
        Queue target = find();
        Listing.PublicQueue listed = target == null
                ? null
                : context.listings().queues().withId(target.definition().id());
        return listed != null
                && listed.homes().size() > 1
                && edition < context.directory().versionOf(listed.key());
    }
}
