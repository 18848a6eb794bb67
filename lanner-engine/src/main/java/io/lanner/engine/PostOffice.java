package io.lanner.engine;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Protocol;
import io.lanner.engine.access.Office;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.RelayFrame;
import io.lanner.engine.link.RelayFrame.Bag;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.Notes;
import io.lanner.engine.state.QueueDefinition;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * On a routing server: keeps letters on disk, and hands each to its destination or to a relay that is nearer. A bag is a queue of
 * the engine's own, whose path says which it is. A record is the relays so far, the time that they held it, and the letter.
 */
final class PostOffice implements LinkService {
    private static final String PREFIX = QueueDefinition.INTERNAL + "post;";
    private static final int BAGS = 20_000;
    private static final int FETCH_BYTES = 512 << 10;
    private static final int TICKS_OF_REST = 5;

    private record Slot(UUID from, UUID to, boolean answers) {
        static Slot of(Bag bag) {
            return new Slot(bag.from(), bag.to(), bag.round() == Bag.ANSWERS);
        }
    }

    private static final class Box {
        final Bag bag;
        final Queue queue;

        /** What it is being handed over on, and how far. */
        @Nullable
        Link trunk;

        long lastSent;
        boolean reading;
        int restingTicks;

        Box(Bag bag, Queue queue) {
            this.bag = bag;
            this.queue = queue;
        }
    }

    private final Local local;
    private final Context context;
    private final Routing routing;
    private final Peers trunks;
    private final Map<Slot, Box> boxes = new LinkedHashMap<>();
    private final Set<Box> eager = new LinkedHashSet<>();
    private final Encoder scratch = new Encoder(256);
    private long bytes;

    PostOffice(Local local, Routing routing, Peers trunks) {
        this.local = local;
        this.context = local.context();
        this.routing = routing;
        this.trunks = trunks;
        for (Queue queue : local.catalog().all()) {
            if (queue.path().startsWith(PREFIX)) {
                String[] parts = queue.path().substring(PREFIX.length()).split(";", -1);
                Bag bag = new Bag(UUID.fromString(parts[0]), UUID.fromString(parts[1]), Long.parseLong(parts[2]));
                boxes.put(Slot.of(bag), new Box(bag, queue));
                bytes += queue.bytes();
            }
        }
    }

    long bytes() {
        return bytes;
    }

    @Override
    public void onFrame(Link trunk, Peer peer, Frame frame) {
        if (frame instanceof RelayFrame.Letter letter && !letter.bag().to().equals(context.self())) {
            String refusal = "";
            try {
                keep(peer, letter);
            } catch (MessageQueueException e) {
                refusal = e.getMessage();
            }
            trunk.send(new RelayFrame.Kept(letter.bag(), letter.ticket(), refusal));
        } else if (frame instanceof RelayFrame.Kept kept) {
            Box box = boxes.get(Slot.of(kept.bag()));
            if (box != null && box.bag.equals(kept.bag()) && trunk.equals(box.trunk)) {
                onKept(box, kept);
            }
        }
    }

    private void keep(Peer peer, RelayFrame.Letter letter) {
        Bag bag = letter.bag();
        boolean firstHand = bag.from().equals(peer.id);
        if (!routing.atlas.isRouter(context.self()) || !(firstHand || routing.atlas.isRouter(peer.id))) {
            throw Office.invalid("only routing servers pass letters on");
        } else if (context.liveMember(bag.from()) == null || context.liveMember(bag.to()) == null) {
            throw Office.invalid("one of the two machines is no member");
        } else if (letter.sealed().length()
                > Math.min(Protocol.FRAME_BYTES, context.settings().geometry().segmentBytes()) * 3 / 4) {
            throw Office.invalid("the letter is too large");
        }
        Box box = boxes.get(Slot.of(bag));
        if (letter.via().size() + 2 > Caps.HOPS || (box != null && box.bag.round() > bag.round() && !firstHand)) {
            return; // It has gone astray, or been overtaken by a later round.
        } else if (box != null && !box.bag.equals(bag)) {
            drop(box);
            box = null;
        }
        checkRoom(box == null, letter.sealed().length());
        if (box == null) {
            box = new Box(
                    bag, local.catalog().createOwn(PREFIX + bag.from() + ";" + bag.to() + ";" + bag.round(), false));
            boxes.put(Slot.of(bag), box);
            aim(box);
        }
        scratch.clear();
        Bytes content = scratch.putUuids(letter.via())
                .putLong(letter.heldMs())
                .putRaw(letter.sealed())
                .bytes();
        long lookupId = LookupIds.of(0, local.messages().nextCounter());
        local.messages()
                .add(
                        box.queue,
                        new Item(
                                lookupId,
                                context.store().put(content, null),
                                content.length(),
                                0,
                                context.time().wallMs(),
                                0,
                                0,
                                0,
                                0,
                                Notes.NONE,
                                null));
        bytes += content.length();
        wake(box);
    }

    /** Other machines' letters leave at least as much of the disk free as they take. */
    private void checkRoom(boolean newBag, int more) {
        local.admission().checkMachine(more);
        local.admission().checkDisk();
        if (bytes + more > context.store().freeBytes()) {
            throw Caps.reached(bytes, "bytes in letters", "free some of its disk");
        } else if (newBag && boxes.size() >= BAGS) {
            throw Caps.reached(BAGS, "pairs of machines with letters", "add a routing server");
        }
    }

    private void onKept(Box box, RelayFrame.Kept kept) {
        Item item = box.queue.stored.find(kept.ticket());
        if (!kept.refusal().isEmpty()) {
            box.restingTicks = TICKS_OF_REST;
            box.trunk = null;
        } else if (item != null) {
            bytes -= item.size();
            local.messages().remove(box.queue, item);
            if (box.queue.count() == 0) {
                drop(box);
            }
        }
    }

    private void drop(Box box) {
        bytes -= box.queue.bytes();
        box.trunk = null;
        boxes.remove(Slot.of(box.bag));
        eager.remove(box);
        local.catalog().delete(box.queue);
    }

    private void aim(Box box) {
        Link trunk = box.restingTicks > 0 ? null : routing.nextHopFor(box.bag);
        if (!Objects.equals(trunk, box.trunk)) {
            box.trunk = trunk;
            box.lastSent = 0;
            wake(box);
        }
    }

    private void wake(Box box) {
        if (box.trunk != null) {
            eager.add(box);
        }
    }

    @Override
    public void onUp(Link trunk, Peer peer) {
        boxes.values().stream()
                .filter(box -> box.trunk == null || box.bag.to().equals(peer.id))
                .toList()
                .forEach(this::aim);
    }

    @Override
    public void onDown(Link trunk, Peer peer) {
        boxes.values().stream().filter(box -> trunk.equals(box.trunk)).forEach(box -> box.trunk = null);
    }

    @Override
    public void onRoutesChanged() {
        boxes.values().stream().filter(box -> box.trunk == null).toList().forEach(this::aim);
    }

    @Override
    public void onRosterChanged() {
        for (Box box : List.copyOf(boxes.values())) {
            if (context.liveMember(box.bag.from()) == null || context.liveMember(box.bag.to()) == null) {
                drop(box);
            }
        }
        onRoutesChanged();
    }

    @Override
    public void addNeeded(Set<UUID> members) {
        boxes.keySet().stream().map(Slot::to).filter(routing.atlas::isNextTo).forEach(members::add);
    }

    @Override
    public void tick() {
        for (Box box : List.copyOf(boxes.values())) {
            if (box.restingTicks > 0 && --box.restingTicks == 0) {
                aim(box);
            } else if (box.trunk == null && routing.atlas.isNextTo(box.bag.to())) {
                trunks.want(trunks.of(box.bag.to()));
            }
        }
    }

    @Override
    public boolean hasStep() {
        return !eager.isEmpty() && eager.stream().anyMatch(box -> box.trunk == null || box.trunk.hasRoom());
    }

    @Override
    public void step() {
        if (!eager.isEmpty()) {
            List.copyOf(eager).forEach(this::handOver);
        }
    }

    private void handOver(Box box) {
        for (Link trunk = box.trunk; trunk != null && !box.reading; ) {
            Item next = box.queue.stored.ceiling(box.lastSent + 1);
            if (next == null) {
                break;
            } else if (!trunk.hasRoom()) {
                return;
            } else if (context.store().records().isAtHand(next.record())) {
                send(box, trunk, next);
            } else {
                fetch(box, next);
            }
        }
        eager.remove(box);
    }

    private void send(Box box, Link trunk, Item item) {
        Decoder in = new Decoder(context.store().records().read(item.record(), scratch));
        List<UUID> via = in.getList(Decoder::getUuid);
        via.add(context.self());
        long heldMs = in.getLong() + Math.max(0, context.time().wallMs() - item.arrivedMs());
        trunk.send(new RelayFrame.Letter(box.bag, item.lookupId(), via, heldMs, in.getRest()));
        box.lastSent = item.lookupId();
    }

    /** A damaged bag is dropped: its sender has the originals. */
    private void fetch(Box box, Item first) {
        box.reading = true;
        context.store()
                .records()
                .fetch(
                        box.queue.freeFrom(first, Inflow.MOST_PARCELS, FETCH_BYTES).stream()
                                .map(Item::record)
                                .toList(),
                        damage -> {
                            box.reading = false;
                            if (damage.isPresent() && !box.queue.deleted) {
                                drop(box);
                            } else {
                                wake(box);
                                handOver(box); // At once, before another fetch can evict these.
                            }
                        });
    }
}
