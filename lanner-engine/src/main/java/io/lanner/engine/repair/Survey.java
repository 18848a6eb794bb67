package io.lanner.engine.repair;

import io.lanner.core.DataReport;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Protocol;
import io.lanner.engine.state.Change;
import io.lanner.engine.state.Entries;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.State;
import io.lanner.engine.state.StoredQueue;
import io.lanner.store.Disk;
import io.lanner.store.Geometry;
import io.lanner.store.Inspection;
import io.lanner.store.StateMachine;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;

/** Reads every message of a store that may be damaged, and hands those that are whole to a {@link Sink}. */
public final class Survey implements Closeable {
    private static final int BYTES_AT_ONCE = 4 << 20;
    private static final int MESSAGES_AT_ONCE = 4096;

    /** Takes what is whole. A large body's parts come just before its message, or before a call to drop them. */
    interface Sink {
        default void begin(State state) {}

        default void onBodyPart(Bytes part, boolean last) {}

        default void dropBodyParts() {}

        default void onMessage(int queue, Item item, Bytes message) {}

        default void onUnplaced(Bytes message) {}
    }

    private final Inspection inspection;
    private final State state;
    private final LongConsumer progress;

    /** {@code progress} hears the size of each message that has been read. */
    public Survey(Disk disk, Geometry geometry, LongConsumer progress) throws IOException {
        this.inspection = new Inspection(disk, geometry);
        this.state = new State(inspection.store());
        this.progress = progress;
    }

    public DataReport check() throws IOException {
        return run(new Sink() {});
    }

    DataReport run(Sink sink) throws IOException {
        inspection.load(new Tolerant());
        new Change.Started(state.id(), state.name()).applyTo(state);
        sink.begin(state);
        List<DataReport.Queue> queues = new ArrayList<>();
        for (StoredQueue queue : state.queues()) {
            queues.add(readQueue(queue, sink));
        }
        long unplaced = inspection.hasLostOrder() ? readUnplaced(sink) : 0;
        return new DataReport(inspection.damage(), queues, unplaced);
    }

    private DataReport.Queue readQueue(StoredQueue queue, Sink sink) throws IOException {
        long whole = 0;
        for (List<Item> items = page(queue, 0); !items.isEmpty(); ) {
            List<Optional<Inspection.Found>> records =
                    inspection.read(items.stream().map(Item::record).toList());
            for (int i = 0; i < items.size(); i++) {
                Item item = items.get(i);
                Optional<Inspection.Found> found = records.get(i);
                if (found.isPresent() && readBody(found.get(), sink)) {
                    sink.onMessage(
                            queue.definition().number(), item, found.get().content());
                    whole++;
                }
                progress.accept(item.size());
                if (inspection.hasLostOrder()) {
                    tolerate(() -> inspection.store().release(item.record())); // What is left over is unplaced.
                }
            }

            items = page(queue, items.get(items.size() - 1).lookupId() + 1);
        }
        return new DataReport.Queue(queue.definition().path(), whole, queue.count() - whole);
    }

    private static List<Item> page(StoredQueue queue, long from) {
        List<Item> items = new ArrayList<>();
        long bytes = 0;
        for (Item item = queue.ceiling(from);
                item != null && bytes < BYTES_AT_ONCE && items.size() < MESSAGES_AT_ONCE;
                item = queue.ceiling(item.lookupId() + 1)) {
            items.add(item);
            bytes += item.size();
        }
        return items;
    }

    private long readUnplaced(Sink sink) throws IOException {
        while (state.hasDiscarded()) {
            tolerate(() -> state.releaseDiscarded(MESSAGES_AT_ONCE));
        }
        long count = 0;
        for (long id = inspection.recordAfter(0); id != 0; id = inspection.recordAfter(id)) {
            Optional<Inspection.Found> found = inspection.read(List.of(id)).get(0);
            // What is no message is a letter that a relay held, and its sender has the original.
            if (found.isPresent() && Envelope.startsLikeOne(found.get().content()) && readBody(found.get(), sink)) {
                sink.onUnplaced(found.get().content());
                count++;
                progress.accept(found.get().content().length());
            }
        }
        return count;
    }

    /** False if a part of it is lost. */
    private boolean readBody(Inspection.Found record, Sink sink) throws IOException {
        long left =
                record.bodyFile() == 0 ? 0 : Envelope.decode(record.content()).bodyLength();
        for (int part = 0; left > 0; part++) {
            Optional<Bytes> bytes = inspection.readBodyPart(record.bodyFile(), part);
            if (bytes.isEmpty()) {
                sink.dropBodyParts();
                return false;
            }
            left -= Protocol.BODY_PART_BYTES;
            sink.onBodyPart(bytes.get(), left <= 0);
        }
        return true;
    }

    /** After damage a change may name a queue, message or session that is lost. Without damage that is a bug. */
    private void tolerate(Runnable change) {
        try {
            change.run();
        } catch (RuntimeException e) {
            if (!inspection.hasLostOrder()) {
                throw e;
            }
        }
    }

    @Override
    public void close() throws IOException {
        inspection.close();
    }

    private final class Tolerant implements StateMachine {
        private final Entries entries = new Entries();

        @Override
        public void save(Encoder out) {
            state.save(out);
        }

        @Override
        public void restore(Decoder in) {
            state.restore(in);
        }

        @Override
        public void replay(Bytes entry) {
            entries.read(entry, change -> tolerate(() -> change.applyTo(state)));
        }
    }
}
