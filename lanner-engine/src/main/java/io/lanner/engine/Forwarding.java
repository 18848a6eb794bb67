package io.lanner.engine;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import io.lanner.core.address.SystemKind;
import io.lanner.core.wire.Provenance;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.StreamFrame;
import io.lanner.engine.state.Increment;
import io.lanner.engine.state.Listing;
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
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the outgoing queues, and gives each the way to its destination's machine: a link, or else the post. */
final class Forwarding implements LinkService {
    /** An empty queue goes after this long, when its idempotency keys have been forgotten. */
    private static final long IDLE_MS = Duration.ofDays(30).toMillis();

    private static final int TICKS_PER_SWEEP = 600;

    final Destinations destinations;

    private final Local local;
    private final Context context;
    private final MachineNames names;
    private final Catalog catalog;
    private final Peers peers;
    private final Map<Queue, OutgoingQueue> all = new LinkedHashMap<>();
    private final Map<Peer, FrameCarrier> carriers = new HashMap<>();
    private final Set<FrameCarrier> busy = new LinkedHashSet<>();

    /** Those that have yet to turn: they wait for the last word of their queue's old machine, or to be empty. */
    private final Set<OutgoingQueue> following = new LinkedHashSet<>();

    private @Nullable Carrier abroad;
    private long ticks;

    Forwarding(Local local, Peers peers) {
        this.local = local;
        this.context = local.context();
        this.names = local.names();
        this.catalog = local.catalog();
        this.peers = peers;
        this.destinations = new Destinations(local, this);
        catalog.all().stream()
                .filter(queue -> queue.role == Queue.Role.OUTGOING)
                .forEach(this::register);
    }

    /** For a queue that {@link Destinations} gave, perhaps in an earlier run. Call it only between two atomic changes. */
    void prepareForSends(Queue queue) {
        OutgoingQueue outgoing = all.get(queue);
        if (outgoing != null) {
            outgoing.prepareForSends();
        }
    }

    /** The way to a system queue of a member; null if it is none. Call it only between two atomic changes. */
    @Nullable
    OutgoingQueue returnsTo(String name, SystemKind kind) {
        Member member = context.roster().named(name);
        return member == null || member.removed() || member.id().equals(context.self())
                ? null
                : ownWayTo(new Address.SystemQueue(new Machine(name, 0), kind).toString());
    }

    /** One that the engine needs, and that no limit may refuse. Call it only between two atomic changes. */
    OutgoingQueue ownWayTo(String standardPath) {
        OutgoingQueue outgoing = find(standardPath);
        if (outgoing == null) {
            outgoing = register(catalog.createOwn(standardPath, false));
            aim(outgoing);
        }
        outgoing.prepareForSends();
        return outgoing;
    }

    @Nullable
    OutgoingQueue outgoingOf(Queue queue) {
        return all.get(queue);
    }

    OutgoingQueue register(Queue queue) {
        OutgoingQueue outgoing = new OutgoingQueue(local, peers, queue);
        all.put(queue, outgoing);
        return outgoing;
    }

    @Nullable
    OutgoingQueue find(String standardPath) {
        Queue queue = catalog.findByPath(standardPath);
        return queue == null ? null : all.get(queue);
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
        OutgoingQueue outgoing = destinations.existing(path);
        Machine machine = names.otherMachineOf(destination);
        if (machine == null) {
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    "an outgoing queue can only be redirected to another machine, and " + destination
                            + " is on this one");
        }
        boolean ends = Address.fold(Address.parse(destination).toString()).equals(Address.fold(outgoing.queue.path()));
        if (!names.isForeign(destination)) {
            names.memberAt(machine);
        } else if (!ends) {
            // MSMQ keeps one sequence for a sender and a queue, so two outgoing queues would get in each other's way.
            throw new MessageQueueException(
                    ErrorCode.INVALID_PARAMETER,
                    "an outgoing queue cannot be redirected to an MSMQ machine; name a member");
        }
        outgoing.redirect(ends ? outgoing.queue.path() : destinations.standardPath(destination, machine));
        destinations.forget();
        aim(outgoing);
    }

    /** Puts a message that has just been committed here into what {@link Destinations} gave. */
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

    /** Call it only between two atomic changes. */
    void aim(OutgoingQueue outgoing) {
        aim(outgoing, names::find);
    }

    private void aim(OutgoingQueue outgoing, Function<Machine, @Nullable Member> members) {
        outgoing.queue.foreign = names.isForeign(outgoing.machine(), outgoing.isUrl());
        if (outgoing.queue.foreign) {
            aimAbroad(outgoing);
            return;
        }
        outgoing.setViaGateway(false);
        follow(outgoing, members);
        Member member = outgoing.isUrl() ? null : members.apply(outgoing.machine());
        Peer peer = member == null || (member.id().equals(context.self()) && outgoing.publicPath() == null)
                ? null
                : peers.of(member.id());
        if (member != null && !member.removed() && outgoing.steering().expected()) {
            outgoing.setExpected(false);
            context.journal().commit();
        }
        outgoing.aim(peer, peer == null ? null : carriers.get(peer));
    }

    /** The directory's word comes first, since it is known before any transport is. */
    private void aimAbroad(OutgoingQueue outgoing) {
        Member gateway = names.gatewayFor(outgoing.machine());
        Peer peer = gateway == null || gateway.id().equals(context.self()) ? null : peers.of(gateway.id());
        outgoing.setViaGateway(peer != null);
        outgoing.aim(peer, peer != null ? carriers.get(peer) : names.isListed(outgoing.machine()) ? abroad : null);
    }

    /** From now on, it takes what is for MSMQ machines. */
    void use(Carrier abroad) {
        this.abroad = abroad;
        aimAll(outgoing -> true);
    }

    /** Turns it to wherever its public queue is now, once the machine that it has been sending to can take no more of its messages. */
    private void follow(OutgoingQueue outgoing, Function<Machine, @Nullable Member> members) {
        Address.Named path = outgoing.publicPath();
        Member first = path == null ? null : members.apply(path.machine());
        if (path == null || first == null || !context.directory().isWhole()) {
            return;
        }
        Listing.PublicQueue former = formerQueueOf(outgoing, path, first, members);
        Listing.PublicQueue listed =
                former != null ? former : context.listings().queues().at(first.id(), path.name());

        outgoing.basePriority = listed == null ? 0 : listed.basePriority();
        String home = listed == null || listed.machine().equals(first.id())
                ? ""
                : local.gazetteer().pathOf(listed);
        following.remove(outgoing);
        if (!home.equals(outgoing.route.home())
                && outgoing.steering().redirect().isEmpty()) {
            if (outgoing.follow(home)) {
                destinations.forget();
            } else {
                following.add(outgoing);
            }
        }
        if (former != null) {
            following.add(outgoing);
        }
    }

    /** The moved queue that its messages are for, if another machine has since taken the name in its path; otherwise null. */
    private Listing.@Nullable PublicQueue formerQueueOf(
            OutgoingQueue outgoing, Address.Named path, Member first, Function<Machine, @Nullable Member> members) {
        Member there =
                outgoing.route.home().isEmpty() || !outgoing.isInUse() ? null : members.apply(outgoing.machine());
        Listing.PublicQueue queue =
                there == null ? null : context.listings().queues().at(there.id(), path.name());
        boolean hadName = queue != null
                && !queue.homes().contains(first.id())
                && queue.homes().stream().map(context::nameOf).anyMatch(first.name()::equalsIgnoreCase);
        return hadName ? queue : null;
    }

    private void aimAll(Predicate<OutgoingQueue> which) {
        destinations.forget();
        Map<Machine, Optional<Member>> found = new HashMap<>();
        for (OutgoingQueue outgoing : all.values().stream().filter(which).toList()) {
            aim(
                    outgoing,
                    machine -> found.computeIfAbsent(machine, key -> Optional.ofNullable(names.find(key)))
                            .orElse(null));
        }
    }

    @Override
    public void onRosterChanged() {
        if (!context.roster().hasJoined()) {
            all.values().forEach(OutgoingQueue::disownEra);
        }
        aimAll(outgoing -> true);
    }

    @Override
    public void onDirectoryChanged(Increment increment, boolean everything) {
        if (everything
                || increment.listings().stream()
                        .anyMatch(each -> Listing.Gateway.isKey(each.listing().key()))) {
            aimAll(outgoing -> true);
        } else if (increment.listings().stream()
                .anyMatch(each -> Listing.PublicQueue.idIn(each.listing().key()) != null)) {
            aimAll(outgoing -> outgoing.publicPath() != null);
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
                following.remove(outgoing);
                destinations.forget();
                catalog.delete(outgoing.queue);
                context.journal().commit();
            } else {
                outgoing.closeIdleChannels();
            }
        }
    }

    @Override
    public void addNeeded(Set<UUID> members) {
        waitedFor().forEach(peer -> members.add(peer.id));
    }

    /** Those for which there are messages. */
    Set<Peer> waitedFor() {
        return all.values().stream()
                .filter(outgoing -> outgoing.queue.count() > 0)
                .map(OutgoingQueue::peer)
                .filter(Objects::nonNull)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    @Nullable
    FrameCarrier carrierTo(Peer peer) {
        return carriers.get(peer);
    }

    /** All that is unconfirmed starts again by the new one. */
    void setCarrier(Peer peer, @Nullable FrameCarrier carrier) {
        FrameCarrier old = carrier == null ? carriers.remove(peer) : carriers.put(peer, carrier);
        if (carrier != null) {
            carrier.whenEager(() -> busy.add(carrier));
        }
        all.values().stream().filter(outgoing -> outgoing.isFor(peer)).forEach(outgoing -> outgoing.aim(peer, carrier));
        busy.remove(old);
    }

    @Override
    public void onUp(Link link, Peer peer) {
        setCarrier(peer, new LinkCarrier(local, link, peer.id));
    }

    @Override
    public void onDown(Link link, Peer peer) {
        setCarrier(peer, null);
    }

    @Override
    public void onFrame(Link link, Peer peer, Frame frame) {
        if (frame instanceof StreamFrame.Answer answer && carriers.get(peer) instanceof LinkCarrier carrier) {
            carrier.onAnswer(answer);
        }
    }

    @Override
    public void step() {
        if (!following.isEmpty()) {
            following.stream().filter(OutgoingQueue::isSettled).toList().forEach(this::aim);
        }
        if (!busy.isEmpty()) {
            List.copyOf(busy).forEach(FrameCarrier::giveTurns);
            busy.removeIf(carrier -> !carrier.isEager());
        }
    }

    @Override
    public boolean hasStep() {
        return !busy.isEmpty() && busy.stream().anyMatch(FrameCarrier::hasRoom);
    }
}
