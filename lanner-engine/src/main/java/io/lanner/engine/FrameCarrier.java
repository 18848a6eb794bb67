package io.lanner.engine;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Provenance;
import io.lanner.engine.link.StreamFrame;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.Notes;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;

/** Carries streams as {@link StreamFrame}s: by their queues' base priority, then the most urgent band, and the rest in turn. */
abstract class FrameCarrier implements Carrier {
    record Channel(Outflow outflow, UUID stream, String path) {}

    final Local local;
    final Context context;
    final Link link;
    final UUID member;
    final Map<Integer, Channel> channels = new HashMap<>();

    private final TreeMap<Integer, Set<Outflow>> eager = new TreeMap<>();
    private Runnable onEager = () -> {};
    private int lastChannel;

    FrameCarrier(Local local, Link link, UUID member) {
        this.local = local;
        this.context = local.context();
        this.link = link;
        this.member = member;
    }

    /** The machines between this one and the destination, as far as they are known. */
    abstract List<UUID> relays();

    /** Takes a transfer or a part. */
    abstract void write(int channel, boolean signed, Consumer<Encoder> frame);

    final void whenEager(Runnable onEager) {
        this.onEager = onEager;
    }

    final boolean isEager() {
        return !eager.isEmpty();
    }

    boolean hasRoom() {
        return link.hasRoom();
    }

    final void giveTurns() {
        while (isEager() && hasRoom()) {
            Set<Outflow> line = eager.firstEntry().getValue();
            Outflow outflow = line.iterator().next();
            line.remove(outflow);
            if (line.isEmpty()) {
                eager.pollFirstEntry();
            }
            if (outflow.takeTurn()) {
                offerTurns(outflow);
            }
        }
    }

    @Override
    public final void offerTurns(Outflow outflow) {
        if (eager.computeIfAbsent(outflow.rank(), rank -> new LinkedHashSet<>()).add(outflow)) {
            onEager.run();
        }
    }

    @Override
    public int open(Outflow outflow, UUID stream, String path, long neededBytes) {
        channels.put(++lastChannel, new Channel(outflow, stream, path));
        return lastChannel;
    }

    @Override
    public final void transfer(int channel, long previous, List<Item> items) {
        Outflow outflow = channelOf(channel).outflow();
        OutgoingQueue owner = outflow.owner;
        boolean signed = false;
        for (Item item : items) {
            signed |= item.has(Item.SIGNED);
            if (item.has(Item.TRACED) && item.note() == Notes.NONE && item.lookupId() > outflow.lastTraced) {
                outflow.lastTraced = item.lookupId();
                local.fates().trace(item, Provenance.HERE, owner.destination(), context.self(), relays(), member);
            }
        }
        write(channel, signed, out -> {
            StreamFrame.Transfer.encodeHead(
                            out, channel, previous, context.time().wallMs())
                    .putInt(items.size());
            for (Item item : items) {
                StreamFrame.Past past = item.has(Item.RETURNING) || item.note() != Notes.NONE
                        ? new StreamFrame.Past(context.state().notes().of(item), item.expiresMs(), item.moves())
                        : null;
                StreamFrame.Parcel.encodeHead(
                        out,
                        StreamFrame.Stamp.of(item),
                        StreamFrame.Parcel.flagsOf(item, owner.route.mayBeInThePost(item)),
                        past);
                context.store().records().copy(item.record(), out);
            }
        });
    }

    @Override
    public final void transferPart(int channel, Item of, Bytes message, int index, Bytes part) {
        write(
                channel,
                of.has(Item.SIGNED),
                new StreamFrame.Part(channel, StreamFrame.Stamp.of(of), message, index, part)::encode);
    }

    @Override
    public void close(int channel) {
        channels.remove(channel);
    }

    final Channel channelOf(int channel) {
        return Objects.requireNonNull(channels.get(channel));
    }

    static Bytes encoded(Consumer<Encoder> frame) {
        Encoder content = new Encoder(1024);
        frame.accept(content);
        return content.bytes();
    }
}
