package io.lanner.engine;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Provenance;
import io.lanner.core.wire.Reply;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.Notes;
import io.lanner.engine.state.State;
import io.lanner.store.Records;
import io.lanner.store.Time;
import java.util.List;

/** Writes the reply to a read, copying stored messages straight from their records. */
final class Deliveries {
    /** Two machines' names and a queue's path. */
    private static final int NAMES_BYTES = 2048;

    private final State state;
    private final Records records;
    private final Time time;

    Deliveries(Context context) {
        this.state = context.state();
        this.time = context.time();
        this.records = context.store().records();
    }

    /** More than the provenance of a message can add to a reply, on whichever machine that ends. */
    int provenanceBytes(Item item) {
        Provenance note = state.notes().of(item);
        return NAMES_BYTES + 3 * (note.destination().length() + note.reason().length());
    }

    void encode(long number, Queue queue, List<Item> items, Encoder out) {
        int mark = out.beginLength();
        Reply.Messages.encodeHead(
                out.putLong(number), queue.number, queue.definition().transactional(), items.size());
        Provenance previous = null;
        int note = Notes.NONE;
        for (Item item : items) {
            Provenance provenance = previous != null && item.note() == note ? previous : provenanceOf(queue, item);
            boolean last = item.has(Item.TRANSACTIONAL) && !item.has(Item.CONTINUED);
            new Delivery(
                            item.lookupId(),
                            item.arrivedMs(),
                            item.deliveries(),
                            item.has(Item.FIRST),
                            last,
                            item.moves(),
                            item.expiresMs() == 0 ? 0 : Math.max(1, item.expiresMs() - time.wallMs()),
                            item.expiresMs(),
                            provenance,
                            Bytes.EMPTY)
                    .encodeHead(out, previous);
            Bytes inMemory = item.inMemory();
            if (inMemory == null) {
                records.copy(item.record(), out);
            } else {
                out.putBytes(inMemory);
            }
            previous = provenance;
            note = item.note();
        }
        out.endLength(mark);
    }

    private Provenance provenanceOf(Queue queue, Item item) {
        Provenance stored = state.notes().of(item);

        return new Provenance(
                stored.source().isEmpty() ? state.name() : stored.source(),
                stored.local(),
                stored.destination().isEmpty() ? queue.home().path() : stored.destination(),
                stored.outcome(),
                stored.reason());
    }
}
