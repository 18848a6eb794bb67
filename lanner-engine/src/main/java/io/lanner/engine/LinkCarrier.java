package io.lanner.engine;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.StreamFrame;
import io.lanner.engine.state.Item;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Carries streams over a link: the most urgent band first, and those of one band in turn. */
final class LinkCarrier implements Carrier {
    private final Link link;
    private final Context context;
    private final Map<Integer, Outflow> byChannel = new HashMap<>();
    private final List<Set<Outflow>> eager = new ArrayList<>();
    private final Set<LinkCarrier> busy;
    private int lastChannel;

    /** It puts itself in {@code busy} whenever an outflow wants a turn. */
    LinkCarrier(Link link, Context context, Set<LinkCarrier> busy) {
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
        Outflow outflow = byChannel.get(answer.channel());
        if (outflow != null && answer instanceof StreamFrame.Receipt receipt) {
            outflow.onReceipt(receipt);
        } else if (outflow != null && answer instanceof StreamFrame.Busy busy) {
            outflow.rest(busy.reason(), busy.neededBytes());
        }
    }

    @Override
    public void offerTurns(Outflow outflow) {
        eager.get(outflow.band).add(outflow);
        busy.add(this);
    }

    @Override
    public int open(Outflow outflow, UUID stream, String path, long neededBytes) {
        byChannel.put(++lastChannel, outflow);
        link.send(new StreamFrame.Open(lastChannel, stream, path, neededBytes));
        return lastChannel;
    }

    @Override
    public void transfer(int channel, long previous, List<Item> items) {
        link.write(out -> {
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
    public void transferPart(int channel, Item of, int bodyBytes, int index, Bytes part) {
        link.send(new StreamFrame.Part(channel, StreamFrame.Stamp.of(of), bodyBytes, index, part));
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
