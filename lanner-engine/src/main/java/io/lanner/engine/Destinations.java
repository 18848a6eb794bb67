package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.QueueOptions;
import io.lanner.core.Rights;
import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import io.lanner.core.address.Relocation;
import io.lanner.engine.access.Caller;
import io.lanner.engine.state.DirectoryChange;
import io.lanner.engine.state.Listing;
import io.lanner.engine.state.Marks;
import io.lanner.engine.state.Member;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Says which queue of this machine a send to an address goes into: the queue itself, or an outgoing one that is made on first use. */
final class Destinations {
    private static final int REMEMBERED_ADDRESSES = 16_384;

    /** No user's name ends so. */
    private static final String RECEIVING = "\0receiving";

    private final Local local;
    private final Context context;
    private final MachineNames names;
    private final Catalog catalog;
    private final Forwarding forwarding;
    private final Mailshots mailshots;
    private final Map<String, OutgoingQueue> byAddress = new HashMap<>();

    Destinations(Local local, Forwarding forwarding) {
        this.local = local;
        this.context = local.context();
        this.names = local.names();
        this.catalog = local.catalog();
        this.forwarding = forwarding;
        this.mailshots = new Mailshots(context);
    }

    /** For when an address may have come to mean something else. */
    void forget() {
        byAddress.clear();
    }

    /** Call it only between two atomic changes. */
    Queue one(String path) {
        OutgoingQueue outgoing = outgoingFor(path, false);
        if (outgoing == null) {
            return catalog.resolveWhole(path, "send to");
        }
        outgoing.prepareForSends();
        return outgoing.queue;
    }

    /** The same for an address that may be a list. A queue that is named twice counts once. */
    List<Queue> all(Caller sender, String address) {
        checkWay(sender, address);
        if (isSingle(address)) {
            return List.of(one(address));
        }
        Set<Queue> queues = new LinkedHashSet<>();
        forEachMember(address, path -> queues.add(one(path)));
        return List.copyOf(queues);
    }

    void check(String address, boolean joinsLater) {
        forEachMember(address, path -> {
            if (outgoingFor(path, joinsLater) == null) {
                catalog.resolveWhole(path, "send to");
            }
        });
    }

    private void forEachMember(String address, Consumer<String> action) {
        for (String path : mailshots.expand(address)) {
            try {
                action.accept(path);
            } catch (MessageQueueException e) {
                throw Mailshots.split(address).contains(path)
                        ? e
                        : new MessageQueueException(
                                e.code(),
                                "a member of " + address + " is unusable, so nothing was sent: " + e.getMessage(),
                                e);
            }
        }
    }

    private boolean isSingle(String address) {
        return address.startsWith("./") || byAddress.containsKey(address);
    }

    /** Before an outgoing queue is made for a sender, as that would stay after the refusal. */
    void checkWay(Caller sender, String address) {
        if (sender.administers() || names.isPlainlyLocal(address) || byAddress.containsKey(address)) {
            return;
        }
        for (String path : mailshots.expand(address)) {
            Machine machine = byAddress.containsKey(path) ? null : names.otherMachineOf(path);
            if (machine != null
                    && findAsWritten(path) == null
                    && forwarding.find(standardPath(path, machine)) == null) {
                local.guard().requireScope(sender, standardPath(path, machine), Rights.SEND);
                catalog.checkRoomForUsers();
            }
        }
    }

    /** Where a caller's idempotency key for an address is kept. The caller has to be allowed to send there, or to receive from it here. */
    Marks.Key keyOf(Caller sender, String address, String key) {
        checkWay(sender, address);
        String path = isSingle(address) ? address : mailshots.expand(address).get(0);
        OutgoingQueue outgoing = outgoingFor(path, false);
        // A subqueue goes when it is empty, so its queue keeps its keys.
        Queue queue = outgoing == null ? catalog.resolveUnlessNew(path).root() : outgoing.queue;
        Listing.DistributionList list = isSingle(address)
                ? null
                : mailshots.listAt(Mailshots.split(address).get(0));
        if (list != null || outgoing != null || !local.guard().allows(sender, queue, Guard.toReceive(queue))) {
            local.guard().require(sender, queue, Rights.SEND);
        } else if (!sender.scopeOf(queue.home().path()).contains(Rights.SEND)) {
            // Or this token could use up a key, and so drop a send, of its user. Unlike a list, a scope never changes.
            return Marks.Key.of(queue.number, sender.name() + RECEIVING, key);
        }
        return list != null
                ? Marks.Key.of(0, sender.name(), list.id() + key)
                : Marks.Key.of(
                        queue.isPublic() || outgoing != null ? firstNumberOf(path, queue) : queue.number,
                        sender.name(),
                        key);
    }

    /** A public queue's keys stay with whatever stood for it here before it moved. */
    private int firstNumberOf(String path, Queue queue) {
        Listing.PublicQueue found = names.isPlainlyLocal(path) || path.contains("/private$/")
                ? null
                : names.publicQueueAt(Address.parse(path));
        DirectoryChange.Move move = found == null ? null : local.gazetteer().moveOf(found.name());
        if (found != null
                && move != null
                && move.queue().id().equals(found.id())
                && move.source().equals(context.self())) {
            return move.number();
        }
        return earlierWays(found).stream()
                .findFirst()
                .map(outgoing -> outgoing.queue)
                .orElse(queue)
                .number;
    }

    /** Null for a queue of this machine. */
    private @Nullable OutgoingQueue outgoingFor(String path, boolean joinsLater) {
        if (names.isPlainlyLocal(path)) {
            return null;
        }
        OutgoingQueue outgoing = byAddress.get(path);
        if (outgoing != null) {
            return outgoing;
        }
        Machine machine = names.otherMachineOf(path);
        String standard = machine == null ? "" : standardPath(path, machine);
        // What is sent to a queue that has moved keeps its order only behind what still waits for it.
        Listing.PublicQueue moved = names.publicQueueAt(Address.parse(path));
        List<OutgoingQueue> earlier = earlierWays(moved);
        if (moved != null
                && machine != null
                && earlier.isEmpty()
                && local.gazetteer().own.withId(moved.id()) != null) {
            // It is on its way from here. This waits, as on any other machine, until the directory says that it is
            // there.
            earlier = List.of(forwarding.ownWayTo(
                    local.gazetteer().pathOn(context.self(), moved.name()).toString()));
        }
        outgoing = earlier.stream().filter(OutgoingQueue::isInUse).findFirst().orElse(null);
        if (machine == null) {
            return outgoing;
        } else if (!earlier.isEmpty()) {
            outgoing = outgoing == null ? earlier.get(0) : outgoing;
            return earlier.size() == 1 ? remember(path, outgoing) : outgoing;
        }
        outgoing = findAsWritten(path);
        outgoing = outgoing == null ? forwarding.find(standard) : outgoing;
        boolean excused = outgoing != null
                && (outgoing.steering().expected()
                        || !outgoing.steering().redirect().isEmpty());
        Member member = memberFor(path, machine, excused || joinsLater);
        if (outgoing == null) {
            outgoing = forwarding.register(catalog.create(standard, null, QueueOptions.defaults()));
        }
        if (!excused && (member == null || member.removed())) {
            outgoing.setExpected(true);
        }
        forwarding.aim(outgoing);
        return remember(path, outgoing);
    }

    /** Null for an MSMQ machine, and for an unknown one that is excused. */
    private @Nullable Member memberFor(String path, Machine machine, boolean excused) {
        boolean url = Address.parse(path) instanceof Address.Http;
        if (names.isForeign(machine, url) || (url && excused)) {
            return null;
        } else if (url) {
            throw new MessageQueueException(
                    ErrorCode.MACHINE_NOT_FOUND,
                    "nothing is sent to a URL on " + machine.host() + " until a running server has that in msmq-peers");
        }
        return excused ? names.find(machine) : names.memberAt(machine);
    }

    private OutgoingQueue remember(String path, OutgoingQueue outgoing) {
        if (byAddress.size() >= REMEMBERED_ADDRESSES) {
            byAddress.clear();
        }
        byAddress.put(path, outgoing);
        return outgoing;
    }

    /** The outgoing queues for the paths that it has had, if it has moved or is moving from here. */
    private List<OutgoingQueue> earlierWays(Listing.@Nullable PublicQueue queue) {
        if (queue == null) {
            return List.of();
        }
        Listing.PublicQueue listed = context.listings().queues().withId(queue.id());
        List<UUID> homes = listed == null ? queue.homes() : listed.homes();
        if (homes.equals(List.of(queue.machine()))) {
            return List.of();
        }
        return homes.stream()
                .map(home -> wayBy(home, queue))
                .filter(Objects::nonNull)
                .toList();
    }

    /** Null also if another machine has that one's name now, and the outgoing queue has turned to it. */
    private @Nullable OutgoingQueue wayBy(UUID home, Listing.PublicQueue queue) {
        Address.Named path = local.gazetteer().pathOn(home, queue.name());
        OutgoingQueue way = forwarding.find(path.toString());
        Member holder = way == null ? null : names.find(path.machine());
        return way == null
                        || holder == null
                        || holder.id().equals(home)
                        || way.route.home().equals(local.gazetteer().pathOf(queue))
                ? way
                : null;
    }

    /** However a member is written, its queue has one outgoing queue, and so one order. */
    String standardPath(String path, Machine machine) {
        Address address = names.locate(path);
        if (address instanceof Address.Http || (address instanceof Address.PrivateId id && !id.journal())) {
            return address.toString();
        } else if (!(address instanceof Address.Named named) || named.subqueue() != null || named.journal()) {
            throw new MessageQueueException(
                    ErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION,
                    "cannot send to " + path + "; name a queue, such as " + machine + "/private$/orders");
        }
        if (names.isForeign(machine, false)) {
            return Relocation.on(new Machine(machine.host(), 0), address.toString());
        }
        Member member = names.find(machine);
        return Relocation.on(member == null ? machine : new Machine(member.name(), 0), address.toString());
    }

    /** It may have been made before its machine had a name. */
    private @Nullable OutgoingQueue findAsWritten(String path) {
        return forwarding.find(Address.parse(path).toString());
    }

    private @Nullable OutgoingQueue findAny(String path) {
        OutgoingQueue outgoing = findAsWritten(path);
        Machine machine = outgoing == null ? names.otherMachineOf(path) : null;
        return machine == null ? outgoing : forwarding.find(standardPath(path, machine));
    }

    boolean exists(String path) {
        return findAny(path) != null;
    }

    OutgoingQueue existing(String path) {
        OutgoingQueue outgoing = findAny(path);
        if (outgoing == null) {
            throw new MessageQueueException(
                    ErrorCode.QUEUE_NOT_FOUND,
                    "there is no outgoing queue " + path + "; see the names with: lanner outgoing list");
        }
        return outgoing;
    }

    /** The outgoing queue for an address, made if need be. */
    Queue outgoing(String path) {
        OutgoingQueue outgoing = outgoingFor(path, false);
        return (outgoing != null ? outgoing : existing(path)).queue;
    }
}
