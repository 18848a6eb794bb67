package io.lanner.engine;

import io.lanner.engine.access.Office;
import io.lanner.engine.link.Uplink;
import io.lanner.engine.state.Journal;
import io.lanner.engine.state.Roster;
import io.lanner.engine.state.State;
import io.lanner.store.Store;
import io.lanner.store.Time;
import java.util.UUID;
import java.util.random.RandomGenerator;

/** What every part of an engine works with. */
record Context(
        Settings settings,
        Store store,
        State state,
        Journal journal,
        Time time,
        RandomGenerator random,
        Uplink uplink,
        Office office,
        Turns turns) {
    /** Runs tasks as the engine's own work: a failure stops it, and a step follows. */
    interface Turns {
        void now(Runnable task);

        /** The only one that another thread may call. */
        void soon(Runnable task);

        void after(long delayNs, Runnable task);
    }

    Roster roster() {
        return state.roster();
    }

    /** Of version 4. */
    UUID newUuid() {
        return new UUID((random.nextLong() & ~0xF000L) | 0x4000L, (random.nextLong() >>> 2) | Long.MIN_VALUE);
    }
}
