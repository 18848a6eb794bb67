package io.lanner.engine;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.state.State;
import io.lanner.store.Disk;
import io.lanner.store.Geometry;
import io.lanner.store.Pin;
import io.lanner.store.Replication;
import io.lanner.store.Store;
import io.lanner.store.Time;
import io.lanner.store.Workers;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/**
 * The store of a replica that does not lead. It replays the leader's batches as a restart would, so that an {@link Engine} can open it at
 * a moment's notice. It does all its work in the calls, which one thread at a time may make.
 */
public final class Standby implements Closeable {
    private static final long TICK_NS = 1_000_000_000;

    /** Some batches leave nothing in its own log, and none can be forgotten before a checkpoint. */
    private static final long CHECKPOINT_WEIGHT = 64 << 20;

    private static final int BATCH_WEIGHT = 2048;

    private final Store store;
    private final State state;
    private final Time time;
    private final Optional<Bytes> savedMark;
    private Bytes mark = Bytes.EMPTY;
    private long weight;
    private long nextTickNs;

    /** Opens the store as of its checkpoint, or sets up an empty one. {@code saved} hears the mark of each later checkpoint. */
    public Standby(Disk disk, Geometry geometry, Time time, RandomGenerator random, Consumer<Bytes> saved)
            throws IOException {
        this.time = time;
        this.nextTickNs = time.elapsedNs();
        this.store = new Store(disk, geometry, Workers.direct(), time, random, Optional.of(new Replication() {
            @Override
            public void append(ByteBuffer entries, Consumer<Bytes> agreed) {
                agreed.accept(mark);
            }

            @Override
            public void onCheckpoint(Bytes savedAt) {
                weight = 0;
                saved.accept(savedAt);
            }

            @Override
            public long room(long freeBytes) {
                return freeBytes;
            }
        }));
        this.state = new State(store);
        try {
            savedMark = store.recover(state);
        } catch (IOException | RuntimeException e) {
            store.close();
            throw e;
        }
        mark = savedMark.orElse(mark);
    }

    /** Has a lone queue manager's checkpoint take in its whole log, of which a standby would keep nothing. */
    public static void settleLone(Disk disk, Geometry geometry, Time time, RandomGenerator random) throws IOException {
        Store store = new Store(disk, geometry, Workers.direct(), time, random);
        try {
            store.recover(new State(store));
            settle(store);
        } finally {
            store.close();
        }
    }

    /** Where it stood when it was opened. Empty if it was no replica's. */
    public Optional<Bytes> savedMark() {
        return savedMark;
    }

    public void follow(ByteBuffer batch, Bytes reached) throws IOException {
        store.follow(batch, state);
        mark = reached;
        weight += batch.limit() + BATCH_WEIGHT;
    }

    /** Says that whoever led has stopped, and left undone what it had begun. */
    public void endRun(Bytes reached) {
        state.dropHalfAnEntry();
        store.dropUnfinished();
        mark = reached;
    }

    /** Does the disk work that is due. */
    public void step() {
        if (state.hasHalfAnEntry()) {
            return;
        }
        state.dropGarbage();
        if (time.elapsedNs() - nextTickNs >= 0) {
            nextTickNs = time.elapsedNs() + TICK_NS;
            store.tick();
        }
        if (weight >= CHECKPOINT_WEIGHT) {
            store.checkpoint();
        }
        do {
            store.step(true);
        } while (store.deadlineNs() == 0);
    }

    /** As {@link Store#pin}, with the answer given before it returns. Empty if there can be no checkpoint just now. */
    public Optional<Pin> pin(Consumer<OptionalLong> then) {
        if (state.hasHalfAnEntry()) {
            return Optional.empty();
        }
        step();
        Pin pin = store.pin(then);
        step();
        return Optional.of(pin);
    }

    /** Says whether it had held until now. */
    public boolean unpin(Pin pin) {
        return store.unpin(pin);
    }

    /** Takes a last checkpoint, unless half an entry stands in the way. Only {@link #close} may follow. */
    public void settle() {
        if (!state.hasHalfAnEntry()) {
            settle(store);
        }
    }

    private static void settle(Store store) {
        while (!store.settle()) {
            store.step(true);
        }
    }

    @Override
    public void close() throws IOException {
        store.close();
    }
}
