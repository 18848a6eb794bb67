package io.lanner.engine;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.engine.link.StreamFrame;
import io.lanner.engine.state.Item;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;

/** Carries streams over a link: the most urgent band first, and those of one band in turn. */
final class LinkCarrier implements Carrier {
    private record Channel(Outflow outflow, UUID stream, String path) {}

    private final Link link;
    private final UUID member;
    private final Context context;
    private final Map<Integer, Channel> byChannel = new HashMap<>();
    private final List<Set<Outflow>> eager = new ArrayList<>();
    private final Set<LinkCarrier> busy;
    private int lastChannel;

    /** It puts itself in {@code busy} whenever an outflow wants a turn. */
    LinkCarrier(Link link, UUID member, Context context, Set<LinkCarrier> busy) {
        this.member = member;
        this.busy = busy;
        this.link = link;
        this.context = context;
        for (int band = 0; band < Item.BANDS; band++) {
            eager.add(new LinkedHashSet<>());
        }
    }

    boolean isEager() {
        return eager.stream().anyMatch(band -> !band.isEmpty());
    }

    boolean hasRoom() {
        return link.hasRoom();
    }

    void giveTurns() {
        for (Set<Outflow> band : eager) {
            while (!band.isEmpty() && link.hasRoom()) {
                Outflow outflow = band.iterator().next();
                band.remove(outflow);
                if (outflow.takeTurn()) {
                    band.add(outflow);
                }
            }
        }
    }

    void onAnswer(StreamFrame.Answer answer) {
        Channel open = byChannel.get(answer.channel());
        if (open != null && answer instanceof StreamFrame.Receipt receipt) {
            open.outflow().onReceipt(receipt);
        } else if (open != null && answer instanceof StreamFrame.Busy busy) {
            open.outflow().rest(busy.reason(), busy.neededBytes());
        }
    }

    @Override
    public void offerTurns(Outflow outflow) {
        eager.get(outflow.band).add(outflow);
        busy.add(this);
    }

    @Override
    public int open(Outflow outflow, UUID stream, String path, long neededBytes) {
        byChannel.put(++lastChannel, new Channel(outflow, stream, path));
        link.send(new StreamFrame.Open(lastChannel, stream, path, neededBytes));
        return lastChannel;
    }

    @Override
    public void transfer(int channel, long previous, List<Item> items) {
        write(channel, items.stream().anyMatch(item -> item.has(Item.SIGNED)), out -> {
            StreamFrame.Transfer.encodeHead(
                            out, channel, previous, context.time().wallMs())
                    .putInt(items.size());
            for (Item item : items) {
                StreamFrame.Parcel.encodeHead(
                        out,
                        StreamFrame.Stamp.of(item),
                        item.flags(),
                        item.has(Item.RETURNING) ? context.state().notes().of(item) : null);
                context.store().records().copy(item.record(), out);
            }
        });
    }

    @Override
    public void transferPart(int channel, Item of, Bytes message, int index, Bytes part) {
        write(
                channel,
                of.has(Item.SIGNED),
                new StreamFrame.Part(channel, StreamFrame.Stamp.of(of), message, index, part)::encode);
    }

    /** One signature covers a whole frame, since each takes as long as sending hundreds of messages. */
    private void write(int channel, boolean signed, Consumer<Encoder> frame) {
        if (!signed) {
            link.write(frame);
            return;
        }
        Encoder content = new Encoder(1024);
        frame.accept(content);
        Channel open = Objects.requireNonNull(byChannel.get(channel));
        Bytes text = StreamFrame.Signed.text(open.stream(), member, open.path(), content.bytes());
        link.send(new StreamFrame.Signed(
                channel,
                context.uplink().notary().sign(context.roster().identity().secret(), text),
                content.bytes()));
    }

    @Override
    public void confirm(int channel, long through) {
        link.send(new StreamFrame.Confirm(channel, through));
    }

    @Override
    public void close(int channel) {
        byChannel.remove(channel);
        link.send(new StreamFrame.Close(channel));
    }
}
