package io.lanner.engine;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.Consensus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Stands in for Ratis, which has threads and a clock of its own. A council's log is one list that no fault can harm; a seat reads
 * it, and may add to it, only while it is in touch with a majority.
 */
final class SimulatedConsensus {
    private static final long POLL_NS = 250_000_000;

    private static final class Assembly {
        final List<Bytes> log = new ArrayList<>();
        final Map<UUID, Seat> seats = new LinkedHashMap<>();
        long version;
        Seat leader;
    }

    private final Map<UUID, Assembly> assemblies = new HashMap<>();

    Consensus at(Site site) {
        return (council, self, clerk) -> {
            Assembly assembly = assemblies.computeIfAbsent(council.id(), id -> new Assembly());
            assembly.version = Math.max(assembly.version, council.since());
            Seat seat = new Seat(site, self, council, assembly, clerk);
            assembly.seats.put(self, seat);
            seat.poll();
            return seat;
        };
    }

    private static final class Seat implements Consensus.Seat {
        private final Site site;
        private final Engine run;
        private final UUID self;
        private final Consensus.Council council;
        private final Assembly assembly;
        private final Consensus.Clerk clerk;
        private CompletableFuture<?> learning = CompletableFuture.completedFuture(true);
        private int read;
        private boolean left;

        Seat(Site site, UUID self, Consensus.Council council, Assembly assembly, Consensus.Clerk clerk) {
            this.site = site;
            this.run = site.machine.engine();
            this.self = self;
            this.council = council;
            this.assembly = assembly;
            this.clerk = clerk;
        }

        private boolean isLive() {
            return !left && run.equals(site.machine.engine());
        }

        private boolean hasMajority() {
            return isLive()
                    && 2
                                    * assembly.seats.values().stream()
                                            .filter(other -> other.equals(this)
                                                    || (other.isLive() && !other.site.cutOff && !site.cutOff))
                                            .count()
                            > council.members().size();
        }

        private void poll() {
            if (hasMajority()) {
                catchUp();
                assembly.leader = assembly.leader != null && assembly.leader.hasMajority() ? assembly.leader : this;
            }
            if (!left) {
                site.machine.scheduler.engine.schedule(this::poll, POLL_NS);
            }
        }

        private void catchUp() {
            while (read < assembly.log.size()) {
                learning = clerk.learn(assembly.log.get(read++));
            }
        }

        @Override
        public void propose(long from, long to, Bytes amendment, Consumer<Consensus.Outcome> then) {
            if (!leads() || from != assembly.version) {
                then.accept(Consensus.Outcome.NOT_TAKEN);
                return;
            }
            assembly.version = to;
            assembly.log.add(amendment.copy());
            catchUp();
            learning = learning.thenRun(() -> then.accept(Consensus.Outcome.AGREED));
        }

        @Override
        public boolean leads() {
            return equals(assembly.leader) && hasMajority() && read == assembly.log.size() && learning.isDone();
        }

        @Override
        public UUID leader() {
            return assembly.leader != null && hasMajority() ? assembly.leader.self : null;
        }

        @Override
        public void onMessage(UUID member, Bytes message) {}

        @Override
        public void onLinkDown(UUID member) {}

        @Override
        public String problem() {
            return "";
        }

        @Override
        public void leave() {
            left = true;
        }
    }
}
