package io.lanner.engine.repair;

import io.lanner.core.DataReport;
import io.lanner.core.QueueOptions;
import io.lanner.core.QueueSettings;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.MessageKeys;
import io.lanner.engine.state.Change;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.Journal;
import io.lanner.engine.state.QueueDefinition;
import io.lanner.engine.state.State;
import io.lanner.engine.state.StoredQueue;
import io.lanner.engine.state.TransferChange;
import io.lanner.store.BodyWriter;
import io.lanner.store.Disk;
import io.lanner.store.Geometry;
import io.lanner.store.Store;
import io.lanner.store.Time;
import io.lanner.store.Workers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.UUID;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Writes what a {@link Survey} finds whole into an empty store, keeping ids, order and idempotency keys. */
public final class Salvage implements Survey.Sink {
    private static final String UNPLACED = "./private$/salvaged";

    private final Store store;
    private final State state;
    private final Journal journal;
    private final Time time;
    private final RandomGenerator random;
    private @Nullable BodyWriter body;
    private int lastQueue;
    private int unplacedQueue;
    private long lookupCounter;

    private Salvage(Store store, Time time, RandomGenerator random) {
        this.store = store;
        this.state = new State(store);
        this.journal = new Journal(state, store);
        this.time = time;
        this.random = random;
    }

    /** Returns when the copy is durable. */
    public static DataReport copy(Survey from, Disk to, Geometry geometry, Time time, RandomGenerator random)
            throws IOException {
        Store store = new Store(to, geometry, Workers.direct(), time, random);
        try {
            Salvage salvage = new Salvage(store, time, random);
            store.recover(salvage.state);
            DataReport report = from.run(salvage);
            salvage.write(new Change.LookupIdsReserved(salvage.lookupCounter));
            while (!store.settle()) {
                store.step(false);
            }
            return report;
        } finally {
            store.close();
        }
    }

    @Override
    public void begin(State found) {
        if (found.hasEverStarted()) {
            write(new Change.Started(found.id(), found.name()));
        }
        for (StoredQueue queue : found.queues()) {
            write(new Change.QueueDefined(queue.definition()));
        }
        found.describeRest(this::write);
        for (StoredQueue queue : found.queues()) {
            if (queue.definition().isOutgoing()) { // Damage may have taken its first era.
                UUID era = new UUID(random.nextLong(), random.nextLong());
                write(new TransferChange.EraOpened(queue.definition().number(), era, 0, 0));
            }
        }
        lookupCounter = found.lookupIdLimit();
        lastQueue = found.nextQueueNumber();
        write(new Change.MarksAged(time.wallMs()));
        found.marks().forEach((key, mark) -> write(new Change.Marked(key, mark)));
    }

    @Override
    public void onBodyPart(Bytes part, boolean last) {
        BodyWriter writer = body == null ? store.newBody() : body;
        body = writer;
        writer.append(part, last, () -> {});
        if (writer.ranOutOfSpace()) {
            throw new UncheckedIOException(new IOException("there is no space left for the copy"));
        }
    }

    @Override
    public void dropBodyParts() {
        if (body != null) {
            body.discard();
            body = null;
        }
    }

    @Override
    public void onMessage(int queue, Item item, Bytes message) {
        lookupCounter = Math.max(lookupCounter, item.counter());
        long record = store.put(message, body);
        body = null;
        write(new Change.Enqueued(queue, item.storedAs(record)));
    }

    @Override
    public void onUnplaced(Bytes message) {
        long nowMs = time.wallMs();
        if (unplacedQueue == 0) {
            unplacedQueue = lastQueue;
            UUID id = new UUID(random.nextLong(), random.nextLong());
            write(new Change.QueueDefined(new QueueDefinition(
                    unplacedQueue,
                    0,
                    freePath(),
                    id,
                    QueueOptions.transactional().applyTo(QueueSettings.DEFAULTS),
                    nowMs,
                    nowMs)));
        }
        // Marked as delivered before, which it may have been.
        Envelope envelope = Envelope.decode(message);
        onMessage(
                unplacedQueue,
                new Item(
                        LookupIds.of(0, lookupCounter + 1),
                        0,
                        envelope.size(),
                        1,
                        nowMs,
                        0,
                        MessageKeys.of(envelope),
                        0,
                        0,
                        0,
                        null),
                message);
    }

    private String freePath() {
        for (int attempt = 1; ; attempt++) {
            String path = attempt == 1 ? UNPLACED : UNPLACED + "-" + attempt;
            if (state.queues().stream()
                    .noneMatch(queue -> queue.definition().path().equalsIgnoreCase(path))) {
                return path;
            }
        }
    }

    private void write(Change change) {
        journal.apply(change);
        journal.commit();
        store.step(false);
    }
}
