package io.lanner.engine;

import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Reply;
import io.lanner.store.Store;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Holds replies until the log has made them true, then sends each connection's in one write. */
final class Outboxes {
    /** The batch of a reply that promises nothing about the disk. */
    static final long NOW = 0;

    private static final int POOLED = 32;
    private static final int POOLED_LARGE = 4;
    private static final int LARGE_BYTES = 64 << 10;

    /** What all connections have been given and not yet sent. The hosts' threads lower it. */
    final AtomicLong unsentBytes = new AtomicLong();

    private final Store store;
    private final Set<Connection> holding = new LinkedHashSet<>();
    private final ArrayDeque<Encoder> pool = new ArrayDeque<>();
    private final ArrayDeque<Promise> promises = new ArrayDeque<>();

    private record Promise(long batch, Runnable task) {}

    Outboxes(Store store) {
        this.store = store;
    }

    void reply(Connection connection, long number, Reply reply, long batch) {
        write(connection, batch, true, new Reply.Frame(number, reply)::encode);
    }

    /** Unless {@code awaited}, the batch is not hurried for this reply's sake. */
    void write(Connection connection, long batch, boolean awaited, Consumer<Encoder> frame) {
        if (!connection.isOpen()) {
            return;
        }
        long needed = awaited ? store.batchToAwait(batch) : batch;
        if (awaited) {
            store.want(needed);
        }
        long due = needed <= store.durableBatch() ? NOW : needed;
        Long key = connection.ordered && !connection.held.isEmpty() ? Math.max(due, connection.held.lastKey()) : due;
        Encoder out = connection.held.get(key);
        if (out == null) {
            out = take();
            connection.held.put(key, out);
            holding.add(connection);
        }
        int before = out.length();
        frame.accept(out);
        connection.heldBytes += out.length() - before;
    }

    /** For what leaves by another way than a connection. The tasks run in order, and must not touch the engine. */
    void whenDurable(long batch, Runnable task) {
        long needed = store.batchToAwait(batch);
        store.want(needed);
        promises.add(new Promise(needed, task));
    }

    /** Past whatever is held. */
    void sendAtOnce(Connection connection, Consumer<Encoder> frame) {
        Encoder out = take();
        frame.accept(out);
        connection.send(out.bytes());
        recycle(out);
    }

    private Encoder take() {
        return pool.isEmpty() ? new Encoder(256) : pool.pop();
    }

    boolean hasRoomForMessages(Connection connection) {
        return connection.isBelow(unsentBytes.get() < Caps.UNSENT_BYTES ? Caps.UNSENT_BYTES_FOR_DELIVERY : 1);
    }

    boolean isEmpty() {
        return holding.isEmpty();
    }

    /** Sends what has become true. */
    void release() {
        long durable = store.durableBatch();
        while (!promises.isEmpty() && promises.element().batch() <= durable) {
            promises.remove().task().run();
        }
        for (Connection connection : holding.toArray(new Connection[0])) {
            Encoder first = null;
            while (!connection.held.isEmpty() && connection.held.firstKey() <= durable) {
                Encoder next = connection.held.pollFirstEntry().getValue();
                if (first == null) {
                    first = next;
                } else {
                    first.putRaw(next.bytes());
                    recycle(next);
                }
            }
            if (connection.held.isEmpty()) {
                holding.remove(connection);
            }
            if (first != null) {
                connection.heldBytes -= first.length();
                connection.send(first.bytes());
                recycle(first);
            }
        }
    }

    /** Gives back the memory of buffers that a burst has grown. */
    void trim() {
        pool.clear();
    }

    private void recycle(Encoder encoder) {
        if (pool.size() < (encoder.length() > LARGE_BYTES ? POOLED_LARGE : POOLED)) {
            encoder.clear();
            pool.push(encoder);
        }
    }
}
