package io.lanner.store;

import io.lanner.core.wire.Bytes;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/**
 * Makes a replica's batches durable, in place of the syncs of its own log. That log is then only where records are read from. A start
 * cuts it back to the checkpoint, and whoever replicates gives the store the later batches again.
 */
public interface Replication {
    /**
     * Has most replicas keep the batch, after all earlier ones. Engine thread only; the buffer is valid during the call.
     *
     * @param agreed is given the batch's <i>mark</i>, which says where it stands among all that was agreed. On any thread, or never
     */
    void append(ByteBuffer entries, Consumer<Bytes> agreed);

    /** Says that the store's own files now hold all that is up to the mark. On any thread. */
    void onCheckpoint(Bytes mark);

    /** How much of the free space the store may count on. On any thread. */
    long room(long freeBytes);
}
