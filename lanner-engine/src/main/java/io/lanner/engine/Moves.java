package io.lanner.engine;

import static io.lanner.engine.access.Office.invalid;

import io.lanner.core.Acknowledgment;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.QueueInfo;
import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import io.lanner.core.wire.DirectoryReply;
import io.lanner.core.wire.Provenance;
import io.lanner.core.wire.Reply;
import io.lanner.engine.link.Addresses;
import io.lanner.engine.link.Motion;
import io.lanner.engine.state.AccessChange;
import io.lanner.engine.state.DirectoryChange.Move;
import io.lanner.engine.state.DirectoryChange.Move.Phase;
import io.lanner.engine.state.Increment;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.Listing;
import io.lanner.engine.state.Member;
import io.lanner.engine.state.QueueDefinition;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;

/**
 * Moves public queues between machines. The old machine closes the queue's streams, sends its messages on as a stream of its own,
 * and only then tells the directory. Each sender, this machine too, follows when it has that machine's last receipt, so order is kept, and nothing
 * arrives twice.
 */
final class Moves implements LinkService {
    /** Ends the path of the outgoing queue that takes a queue's own messages. No client can send to a subqueue. */
    static final String WAY = ";moving$";

    private static final int PACKED_PER_STEP = 2048;
    private static final int CALLED_OFF_PER_TICK = 32_768;

    private final Local local;
    private final Context context;
    private final Catalog catalog;
    private final Forwarding forwarding;
    private final Administration administration;
    private final Chore chore;
    private final Set<Queue> packing = new LinkedHashSet<>();

    Moves(Local local, Forwarding forwarding, Administration administration, Petitions petitions) {
        this.local = local;
        this.context = local.context();
        this.catalog = local.catalog();
        this.forwarding = forwarding;
        this.administration = administration;
        this.chore = new Chore(context, petitions);
        for (Move move : context.state().moves().values()) {
            Queue queue = catalog.find(move.number());
            if (move.phase() == Phase.PACKING && queue != null) {
                queue.leaving = true;
                packing.add(queue);
            } else if (move.phase() == Phase.SENDING) {
                local.gazetteer().own.put(move.queue());
            }
        }
    }

    Reply plan(String path, String machine) {
        Queue queue = catalog.resolveWhole(path, "move");
        Member target = targetOf(queue, machine);
        return new DirectoryReply.Particulars(
                queue.info(context.self())
                        .at(local.gazetteer()
                                .pathOn(context.self(), queue.name())
                                .toString()),
                ListTranslation.of(local.guard().listOf(queue), context.state().name(), target.name()));
    }

    private Member targetOf(Queue queue, String name) {
        Machine machine = Addresses.parse(name);
        if (!queue.isPublic()) {
            throw invalid(queue.path()
                    + " is private, and only a public queue can move; move its messages with: lanner move");
        } else if (local.names().isThisMachine(machine)) {
            throw invalid(queue.path() + " is on " + context.state().name() + " already");
        }
        Member target = local.names().memberAt(machine);
        Move move = local.gazetteer().moveOf(queue.name());
        if (move != null
                && !(move.phase() == Phase.PACKING && move.queue().machine().equals(target.id()))) {
            throw new MessageQueueException(
                    ErrorCode.SHARING_VIOLATION, queue.path() + " is being moved already; wait until that is over");
        }

        return target;
    }

    void expect(DirectoryReply.Particulars particulars) {
        QueueInfo info = particulars.queue();
        if (!(Address.parse(info.path()) instanceof Address.Named named)
                || named.isPrivate()
                || local.names().isThisMachine(named.machine())) {
            throw invalid("only another machine's public queue can move here");
        }
        UUID source = local.names().memberAt(named.machine()).id();
        Limits.checkLength(info.label(), Limits.QUEUE_LABEL_CHARS, "the queue's label", ErrorCode.LABEL_TOO_LONG);
        String path = "./" + named.name();
        Queue existing = catalog.findByPath(path);
        Move earlier = local.gazetteer().moveOf(named.name());
        boolean same = earlier != null && earlier.queue().id().equals(info.id());
        if (same && existing != null && earlier != null && earlier.phase() == Phase.ARRIVING) {
            // They may have changed since an attempt that got no further.
            catalog.define(
                    existing.definition().with(info.settings(), context.time().wallMs()));
            context.journal().apply(new AccessChange.Listed(existing.number, particulars.list()));
            return;
        } else if (existing != null
                || local.gazetteer().own.withId(info.id()) != null
                || (earlier != null && !(same && earlier.phase() == Phase.LEFT))) {
            throw new MessageQueueException(
                    ErrorCode.QUEUE_EXISTS,
                    context.state().name() + " has or had a queue " + path + " of its own; delete that first");
        }
        catalog.checkRoom();
        int number = context.state().nextQueueNumber();
        Listing.PublicQueue listing = new Listing.PublicQueue(
                info.id(),
                context.self(),
                List.of(source),
                named.name(),
                "",
                info.settings().category(),
                false,
                0,
                0,
                0);
        context.journal().apply(new Move(Phase.ARRIVING, listing, source, number));
        catalog.define(new QueueDefinition(
                number,
                0,
                path,
                info.id(),
                info.settings(),
                info.createTime().toEpochMilli(),
                context.time().wallMs()));
        context.journal().apply(new AccessChange.Listed(number, particulars.list()));
    }

    void handOver(String path, String machine) {
        Queue queue = catalog.resolveWhole(path, "move");
        Member target = targetOf(queue, machine);
        Listing.PublicQueue listing = local.gazetteer().listingOf(queue);
        context.journal()
                .apply(new Move(Phase.PACKING, listing.at(target.id(), listing.homes()), context.self(), queue.number));
        queue.leaving = true;
        packing.add(queue);
    }

    /** Those that are under way, a sentence each. */
    List<String> progress() {
        return context.state().moves().values().stream()
                .filter(move -> move.phase() != Phase.LEFT)
                .map(move -> "./" + move.queue().name()
                        + (move.phase() == Phase.ARRIVING
                                ? " is moving here from " + context.nameOf(move.source())
                                : " is moving to " + context.nameOf(move.queue().machine()) + ", and "
                                        + obstacleTo(move)))
                .toList();
    }

    private String obstacleTo(Move move) {
        if (move.phase() == Phase.PACKING) {
            return "waits for its receivers and prepared transactions to finish";
        }
        return hasArrived(move)
                ? "waits for the directory"
                : "its messages are on their way; see: lanner outgoing list";
    }

    private Move moveOf(Queue queue) {
        return Objects.requireNonNull(local.gazetteer().moveOf(queue.name()));
    }

    private String wayOf(Move move) {
        return local.gazetteer().pathOf(move.queue()) + WAY;
    }

    @Override
    public boolean hasStep() {
        return !packing.isEmpty() && packing.stream().anyMatch(this::mayPack);
    }

    /** What a receiver holds may come back, and has to leave in its turn. */
    private boolean mayPack(Queue queue) {

        return !context.store().isCongested()
                && queue.withParts().allMatch(part -> part.locks.isEmpty() && part.promises == 0);
    }

    @Override
    public void step() {
        if (!packing.isEmpty()) {
            packing.stream().filter(this::mayPack).toList().forEach(this::pack);
        }
    }

    private void pack(Queue queue) {
        Move move = moveOf(queue);
        OutgoingQueue way = forwarding.ownWayTo(wayOf(move));
        int left = PACKED_PER_STEP;
        for (Queue part : queue.withParts().toList()) {
            boolean continued = false;
            for (Item item; (left > 0 || continued) && (item = part.ceiling(0)) != null; left--) {
                Item next = part.ceiling(item.lookupId() + 1);
                continued = part.equals(queue)
                        && item.has(Item.CONTINUED)
                        && next != null
                        && next.has(Item.TRANSACTIONAL)
                        && !next.has(Item.FIRST);
                pack(part, item, continued, way);
            }
        }
        if (left > 0) {
            packing.remove(queue);
            context.journal().apply(move.in(Phase.SENDING));
            administration.deleteWithParts(
                    queue, " has moved to " + context.nameOf(move.queue().machine()) + "; receive from it again");
            forwarding.destinations.forget();
        }
        context.journal().commit();
    }

    /** All go in one band, so that they arrive in this order. The note says which part each is from, and its moves stand for its deliveries. */
    private void pack(Queue part, Item item, boolean continued, OutgoingQueue way) {
        Item stored = local.messages().stored(item);
        Provenance known = context.state().notes().of(item);
        int note = context.state().notes().numberOf(known.with(part.path(), null, known.reason()), context.journal());
        int flags =
                (item.flags() & ~(Item.SCHEDULED | Item.CONTINUED | Item.SIGNED)) | (continued ? Item.CONTINUED : 0);
        way.add(
                Item.LAST_BAND,
                lookupId -> new Item(
                        lookupId,
                        stored.record(),
                        item.size(),
                        0,
                        item.arrivedMs(),
                        flags,
                        item.keys(),
                        item.expiresMs(),
                        item.deliveries(),
                        note,
                        null));
        local.messages().remove(part, item);
    }

    private boolean hasLostItsTarget(Move move) {
        return context.liveMember(move.queue().machine()) == null
                && (move.phase() == Phase.SENDING || (move.phase() == Phase.PACKING && hasArrived(move)));
    }

    /** Once packing is over the queue is gone, so what has not left becomes dead letters here, a share at each tick. */
    private void callOff(Move move) {
        OutgoingQueue way = forwarding.find(wayOf(move));
        Item item;
        for (int left = CALLED_OFF_PER_TICK;
                left > 0 && way != null && !context.store().isCongested() && (item = way.queue.ceiling(0)) != null;
                left--) {
            Provenance packed = context.state().notes().of(item);
            local.fates()
                    .keep(
                            item,
                            packed.with(
                                    packed.destination(),
                                    way.queue.stored.isInDoubt(item)
                                            ? Acknowledgment.OUTCOME_UNKNOWN
                                            : Acknowledgment.BAD_DESTINATION_QUEUE,
                                    "its queue was moving to "
                                            + context.nameOf(move.queue().machine()) + ", which was removed"));
            local.messages().remove(way.queue, item);
            context.journal().commit();
        }
        if (hasArrived(move)) {
            context.journal().apply(move.in(Phase.OVER));
            Queue queue = catalog.find(move.number());
            if (queue != null) {
                queue.leaving = false;
                packing.remove(queue);
            } else {
                local.gazetteer().own.remove(move.queue().id());
                local.gazetteer().unpublished.add(move.queue().id());
            }
            forwarding.destinations.forget();
        }
    }

    private boolean hasArrived(Move move) {
        OutgoingQueue way = forwarding.find(wayOf(move));
        return way == null || way.queue.count() == 0;
    }

    @Override
    public void tick() {
        for (Move move : List.copyOf(context.state().moves().values())) {
            if (hasLostItsTarget(move)) {
                callOff(move);
            } else if (move.phase() == Phase.SENDING && hasArrived(move) && chore.isReady()) {
                chore.submit(
                        new Motion.Publish(context.directory().version(), List.of(move.queue()), List.of()),
                        granted -> review(move));
            } else {
                review(move);
            }
        }
    }

    @Override
    public void onDirectoryChanged(Increment increment, boolean all) {
        List.copyOf(context.state().moves().values()).forEach(this::review);
    }

    @Override
    public void onRosterChanged() {
        if (context.state().moves().isEmpty()) { // The machine may have left its enterprise.
            packing.forEach(queue -> queue.leaving = false);
            packing.clear();
        }
        List.copyOf(context.state().moves().values())
                .forEach(this::review); // A crash may have come just after the directory's change.
    }

    private void review(Move move) {
        if (!move.equals(local.gazetteer().moveOf(move.queue().name()))) {
            return;
        }
        Listing.PublicQueue listed =
                context.listings().queues().withId(move.queue().id());
        boolean listedHere = listed != null && listed.machine().equals(context.self());
        Queue queue = catalog.find(move.number());
        if (move.phase() == Phase.ARRIVING
                && (listedHere || queue == null || context.liveMember(move.source()) == null)) {
            context.journal().apply(move.in(Phase.OVER));
            if (queue != null) {
                local.gazetteer().note(queue);
            }
        } else if (move.phase() == Phase.SENDING && listed != null && !listedHere && hasArrived(move)) {
            context.journal().apply(move.in(Phase.LEFT));
            local.gazetteer().own.remove(move.queue().id());
        } else if (move.phase() == Phase.LEFT
                && listed == null
                && context.directory().isWhole()) {
            context.journal().apply(move.in(Phase.OVER));
        } else {
            return;
        }
        forwarding.destinations.forget();
    }
}
