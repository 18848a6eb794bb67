package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.QueueOptions;
import io.lanner.core.Rights;
import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import io.lanner.core.address.Relocation;
import io.lanner.core.address.SystemKind;
import io.lanner.core.wire.Provenance;
import io.lanner.engine.access.Caller;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.StreamFrame;
import io.lanner.engine.state.Member;
import io.lanner.engine.state.Notes;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the outgoing queues: makes each on first use, and puts it on the link with its destination's machine. */
final class Forwarding implements LinkService {
    private static final int REMEMBERED_ADDRESSES = 16_384;

    /** An empty queue goes after this long, when its idempotency keys have been forgotten. */
    private static final long IDLE_MS = Duration.ofDays(30).toMillis();

    private static final int TICKS_PER_SWEEP = 600;

    private final Local local;
    private final Context context;
    private final MachineNames names;
    private final Catalog catalog;
    private final Peers peers;
    private final Map<Queue, OutgoingQueue> all = new LinkedHashMap<>();
    private final Map<String, OutgoingQueue> byAddress = new HashMap<>();
    private final Map<Link, LinkCarrier> carriers = new HashMap<>();
    private final Set<LinkCarrier> busy = new LinkedHashSet<>();
    private long ticks;

    Forwarding(Local local, Peers peers) {
        this.local = local;
        this.context = local.context();
        this.names = local.names();
        this.catalog = local.catalog();
        this.peers = peers;
        catalog.all().stream()
                .filter(queue -> queue.role == Queue.Role.OUTGOING)
                .forEach(this::register);
    }

    /** The queue that a send to an address goes into. Call it only between two atomic changes. */
    Queue destination(String path) {
        OutgoingQueue outgoing = outgoingFor(path, false);
        if (outgoing == null) {
            return catalog.resolveWhole(path, "send to");
        }
        outgoing.prepareForSends();
        return outgoing.queue;
    }

    /** For a queue that {@link #destination} gave, perhaps in an earlier run. Call it only between two atomic changes. */
    void prepareForSends(Queue queue) {
        OutgoingQueue outgoing = all.get(queue);
        if (outgoing != null) {
            outgoing.prepareForSends();
        }
    }

    /** The same for an address that may be a list. A queue that is named twice counts once. */
    List<Queue> destinations(Caller sender, String path) {
        checkWay(sender, path);
        return path.indexOf(',') < 0
                ? List.of(destination(path))
                : membersOf(path).stream().map(this::destination).distinct().toList();
    }

    /** Before an outgoing queue is made for a sender, as that would stay after the refusal. */
    void checkWay(Caller sender, String address) {
        if (sender.administers() || address.startsWith("./") || byAddress.containsKey(address)) {
            return;
        }
        for (String path : membersOf(address)) {
            Machine machine = names.otherMachineOf(path);
            if (machine != null && findAsWritten(path) == null && find(standardPath(path, machine)) == null) {
                local.guard().requireScope(sender, standardPath(path, machine), Rights.SEND);
                catalog.checkRoomForUsers();
            }
        }
    }

    static List<String> membersOf(String path) {
        return path.indexOf(',') >= 0 && Address.parse(path) instanceof Address.Multiple list
                ? list.members().stream().map(Address::toString).toList()
                : List.of(path);
    }

    /** The way to a system queue of a member; null if it is none. Call it only between two atomic changes. */
    @Nullable
    OutgoingQueue returnsTo(String name, SystemKind kind) {
        Member member = context.roster().named(name);
        if (member == null
                || member.removed()
                || member.id().equals(context.state().id())) {
            return null;
        }
        String path = new Address.SystemQueue(new Machine(name, 0), kind).toString();
        OutgoingQueue outgoing = find(path);
        if (outgoing == null) {
            outgoing = register(catalog.createOwn(path, false));
            aim(outgoing);
        }
        outgoing.prepareForSends();
        return outgoing;
    }

    @Nullable
    OutgoingQueue outgoingOf(Queue queue) {
        return all.get(queue);
    }

    private OutgoingQueue register(Queue queue) {
        OutgoingQueue outgoing = new OutgoingQueue(local, peers, queue);
        all.put(queue, outgoing);
        return outgoing;
    }

    /** The queue that keeps an address's idempotency keys. */
    Queue resolve(String address) {
        String path = membersOf(address).get(0);
        OutgoingQueue outgoing = outgoingFor(path, false);
        return outgoing == null ? catalog.resolve(path) : outgoing.queue;
    }

    /** The same for a caller, who has to be allowed to send there. */
    Queue resolveFor(Caller sender, String address) {
        checkWay(sender, address);
        Queue queue = resolve(address);
        local.guard().require(sender, queue, Rights.SEND);
        return queue;
    }

    void check(String address, boolean joinsLater) {
        for (String path : membersOf(address)) {
            if (outgoingFor(path, joinsLater) == null) {
                catalog.resolveWhole(path, "send to");
            }
        }
    }

    /** Null for a queue of this machine. */
    private @Nullable OutgoingQueue outgoingFor(String path, boolean joinsLater) {
        OutgoingQueue outgoing = path.startsWith("./") ? null : byAddress.get(path);
        Machine machine = outgoing != null ? null : names.otherMachineOf(path);
        if (machine == null) {
            return outgoing;
        }
        String standard = standardPath(path, machine);
        outgoing = findAsWritten(path);
        outgoing = outgoing == null ? find(standard) : outgoing;
        boolean excused = outgoing != null
                && (outgoing.steering().expected()
                        || !outgoing.steering().redirect().isEmpty());
        Member member = names.find(machine);
        if (!excused && !joinsLater) {
            member = names.memberAt(machine);
        }
        if (outgoing == null) {
            outgoing = register(catalog.create(standard, null, QueueOptions.defaults()));
        }
        if (!excused && (member == null || member.removed())) {
            outgoing.setExpected(true);
        }

        aim(outgoing);
        if (byAddress.size() >= REMEMBERED_ADDRESSES) {
            byAddress.clear();
        }
        byAddress.put(path, outgoing);
        return outgoing;
    }

    /** However a member is written, its queue has one outgoing queue, and so one order. */
    private String standardPath(String path, Machine machine) {
        if (!(Address.parse(path) instanceof Address.Named named) || named.subqueue() != null || named.journal()) {
            throw new MessageQueueException(
                    ErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION,
                    "cannot send to " + path + "; name a queue, such as " + machine + "/private$/orders");
        }
        Member member = names.find(machine);
        return Relocation.on(member == null ? machine : new Machine(member.name(), 0), path);
    }

    /** It may have been made before its machine had a name. */
    private @Nullable OutgoingQueue findAsWritten(String path) {
        return find(Address.parse(path).toString());
    }

    private @Nullable OutgoingQueue find(String standardPath) {
        Queue queue = catalog.findByPath(standardPath);
        return queue == null ? null : all.get(queue);
    }

    OutgoingQueue existing(String path) {
        OutgoingQueue outgoing = findAsWritten(path);
        Machine machine = outgoing == null ? names.otherMachineOf(path) : null;
        outgoing = machine == null ? outgoing : find(standardPath(path, machine));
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

    /** Null for a queue of this machine. */
    Seals.@Nullable Sealer sealerFor(Queue queue) {
        OutgoingQueue outgoing = all.get(queue);
        return outgoing == null ? null : local.seals().sealerFor(outgoing, names.find(outgoing.machine()));
    }

    /** Sorted by path. */
    Stream<OutgoingQueue> after(String path) {
        return catalog.after(path).stream().map(all::get).filter(Objects::nonNull);
    }

    int countStuck() {
        return (int) all.values().stream()
                .filter(outgoing -> outgoing.info().isStuck())
                .count();
    }

    void redirect(String path, String destination) {
        OutgoingQueue outgoing = existing(path);
        Machine machine = names.otherMachineOf(destination);
        if (machine == null) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    "an outgoing queue can only be redirected to another machine, and " + destination
                            + " is on this one");
        }
        names.memberAt(machine);
        outgoing.redirect(standardPath(destination, machine));
        byAddress.clear();
        aim(outgoing);
    }

    /** Puts a message that has just been committed here into what {@link #destination} gave. */
    void send(Queue queue, Heading heading, long record, int marks, int band, long nowMs) {
        if (queue.role != Queue.Role.OUTGOING) {
            local.fates().enter(queue, heading, record, marks, Provenance.HERE, nowMs, nowMs);
            return;
        }
        Objects.requireNonNull(all.get(queue))
                .add(
                        band,
                        lookupId -> heading.toItem(
                                lookupId, record, nowMs, marks, heading.transitEndsMs(nowMs), Notes.NONE));
    }

    private void aim(OutgoingQueue outgoing) {
        aim(outgoing, names.find(outgoing.machine()));
    }

    private void aim(OutgoingQueue outgoing, @Nullable Member member) {
        Peer peer = member == null || member.id().equals(context.state().id()) ? null : peers.of(member.id());
        if (member != null && !member.removed() && outgoing.steering().expected()) {
            outgoing.setExpected(false);
            context.journal().commit();
        }
        outgoing.aim(peer, peer == null || peer.link == null ? null : carriers.get(peer.link));
    }

    @Override
    public void onRosterChanged() {
        byAddress.clear();
        Map<Machine, Optional<Member>> found = new HashMap<>();
        for (OutgoingQueue outgoing : all.values()) {
            if (!context.roster().hasJoined()) {
                outgoing.disownEra();
            }
            aim(
                    outgoing,
                    found.computeIfAbsent(outgoing.machine(), machine -> Optional.ofNullable(names.find(machine)))
                            .orElse(null));
        }
    }

    @Override
    public void tick() {
        if (++ticks % TICKS_PER_SWEEP != 0) {
            return;
        }
        long sinceMs = context.time().wallMs() - IDLE_MS;
        for (OutgoingQueue outgoing : List.copyOf(all.values())) {
            if (outgoing.hasLainIdleSince(sinceMs)
                    && context.state().accounts().listOf(outgoing.queue.number) == null) {
                outgoing.aim(null, null);
                all.remove(outgoing.queue);
                byAddress.clear();
                catalog.delete(outgoing.queue);
                context.journal().commit();
            } else {
                outgoing.closeIdleChannels();
            }
        }
    }

    @Override
    public void onUp(Link link, Peer peer) {
        LinkCarrier carrier = new LinkCarrier(link, peer.id, context, busy);
        carriers.put(link, carrier);
        all.values().stream().filter(outgoing -> outgoing.isFor(peer)).forEach(outgoing -> outgoing.aim(peer, carrier));
    }

    @Override
    public void onDown(Link link, Peer peer) {
        busy.remove(carriers.remove(link));
        all.values().stream().filter(outgoing -> outgoing.isFor(peer)).forEach(outgoing -> outgoing.aim(peer, null));
    }

    @Override
    public void onFrame(Link link, Peer peer, Frame frame) {
        if (frame instanceof StreamFrame.Answer answer) {
            Objects.requireNonNull(carriers.get(link)).onAnswer(answer);
        }
    }

    @Override
    public void step() {
        if (!busy.isEmpty()) {
            List.copyOf(busy).forEach(LinkCarrier::giveTurns);
            busy.removeIf(carrier -> !carrier.isEager());
        }
    }

    @Override
    public boolean hasStep() {
        return busy.stream().anyMatch(LinkCarrier::hasRoom);
    }
}
