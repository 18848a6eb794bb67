package io.lanner.engine;

import io.lanner.engine.state.Journal;
import io.lanner.engine.state.State;
import io.lanner.store.Store;
import io.lanner.store.Time;
import java.util.UUID;
import java.util.random.RandomGenerator;

/** What every part of an engine works with. */
record Context(Settings settings, Store store, State state, Journal journal, Time time, RandomGenerator random) {
    /** Of version 4. */
    UUID newUuid() {
        return new UUID((random.nextLong() & ~0xF000L) | 0x4000L, (random.nextLong() >>> 2) | Long.MIN_VALUE);
    }
}
