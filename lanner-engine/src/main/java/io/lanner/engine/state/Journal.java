package io.lanner.engine.state;

import io.lanner.core.wire.Encoder;
import io.lanner.store.Store;

/** Applies changes, and logs those made since the last {@link #commit} as one atomic entry. Engine thread only. */
public final class Journal {
    private final State state;
    private final Store store;
    private final Encoder entry = new Encoder(1024);

    public Journal(State state, Store store) {
        this.state = state;
        this.store = store;
    }

    public void apply(Change change) {
        change.encode(entry);
        change.applyTo(state);
    }

    /** Ends the entry, and returns the batch whose durability covers it and all before. */
    public long commit() {
        if (entry.length() > 0) {
            Entries.write(entry.bytes(), store);
            entry.clear();
        }
        return store.latestBatch();
    }
}
