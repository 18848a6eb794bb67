package io.lanner.engine;

import io.lanner.engine.access.Office;
import io.lanner.engine.link.Uplink;
import io.lanner.engine.state.Directory;
import io.lanner.engine.state.Journal;
import io.lanner.engine.state.Listings;
import io.lanner.engine.state.Member;
import io.lanner.engine.state.Roster;
import io.lanner.engine.state.State;
import io.lanner.store.Store;
import io.lanner.store.Time;
import java.util.Collection;
import java.util.UUID;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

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

    Directory directory() {
        return state.directory();
    }

    Listings listings() {
        return state.directory().listings();
    }

    UUID self() {
        return state.id();
    }

    /** Null for one that is unknown or was removed. */
    @Nullable
    Member liveMember(UUID id) {
        Member member = roster().member(id);
        return member == null || member.removed() ? null : member;
    }

    String nameOf(UUID machine) {
        Member member = roster().member(machine);
        return machine.equals(self()) ? state.name() : member == null ? machine.toString() : member.name();
    }

    String namesOf(Collection<UUID> machines, String separator) {
        return machines.stream().map(this::nameOf).collect(Collectors.joining(separator));
    }

    /** Whether it is one, and has the enterprise's key. */
    boolean isController() {
        return listings().isController(self()) && roster().hasAuthority();
    }

    /** Of version 4. */
    UUID newUuid() {
        return new UUID((random.nextLong() & ~0xF000L) | 0x4000L, (random.nextLong() >>> 2) | Long.MIN_VALUE);
    }
}
