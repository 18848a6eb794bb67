package io.lanner.cluster;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.Consensus.Clerk;
import io.lanner.engine.link.Consensus.Council;
import io.lanner.engine.link.Consensus.Outcome;
import io.lanner.engine.link.Consensus.Seat;
import java.io.IOException;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A seat's life. One thread starts its replica, watches it, stops it and clears up, so that the engine never waits. */
final class RatisSeat implements Seat {
    private static final long STOP_MS = 10_000;

    /** Held here, since a logger that is collected forgets its level. */
    private static final Logger RATIS_LOG = Logger.getLogger("org.apache.ratis");

    private final Council council;
    private final UUID self;
    private final Clerk clerk;
    private final CouncilFiles files;
    private final int snapshotEntries;
    private final Halt halt = new Halt();

    /** Whether the files are to go. A seat that has failed still waits to be told. */
    private final CompletableFuture<Boolean> left = new CompletableFuture<>();

    private volatile @Nullable Thread thread;
    private volatile @Nullable Replica replica;

    RatisSeat(Council council, UUID self, Clerk clerk, CouncilFiles files, int snapshotEntries) {
        this.council = council;
        this.self = self;
        this.clerk = clerk;
        this.files = files;
        this.snapshotEntries = snapshotEntries;
    }

    void takeAfter(@Nullable RatisSeat previous) {
        Thread started = Threads.daemon("lanner-council", () -> {
            if (previous != null) {
                previous.stopAndWait();
            }
            serve();
            if (left.join()) {
                files.destroy();
            }
        });
        thread = started;
        started.start();
    }

    private void serve() {
        // Ratis reports every election and absent peer, some as errors. A level that the operator has set stays.
        if (RATIS_LOG.getLevel() == null) {
            RATIS_LOG.setLevel(Level.OFF);
        }
        try {
            while (!halt.isSet()) {
                files.prepare();
                runReplica();
            }
        } catch (IOException | RuntimeException | Error e) {
            halt.fail("Cannot take part in the council kept in " + files.root(), e);
        }
    }

    private void runReplica() throws IOException {
        try (Replica running = new Replica(council, self, clerk, files, snapshotEntries, halt)) {
            running.start();
            replica = running;
            running.watch();
            replica = null;
        } finally {
            replica = null;
        }
    }

    private @Nullable Replica running() {
        return halt.isSet() ? null : replica;
    }

    @Override
    public void propose(long from, long to, Bytes amendment, Consumer<Outcome> then) {
        Replica running = running();
        if (running == null) {
            then.accept(Outcome.NOT_TAKEN);
        } else {
            running.propose(new Entry(from, to, amendment), then);
        }
    }

    @Override
    public void onMessage(UUID member, Bytes message) {
        Replica running = running();
        if (running != null) {
            running.onMessage(member, message);
        }
    }

    @Override
    public void onLinkDown(UUID member) {
        Replica running = running();
        if (running != null) {
            running.onLinkDown(member);
        }
    }

    @Override
    public boolean leads() {
        Replica running = running();
        return running != null && running.leads();
    }

    @Override
    public @Nullable UUID leader() {
        Replica running = running();
        return running == null ? null : running.leader();
    }

    @Override
    public String problem() {
        return halt.problem();
    }

    @Override
    public void leave() {
        left.complete(true);
        halt.stop();
    }

    void stopAndWait() {
        left.complete(false);
        halt.stop();
        Thread started = thread;
        if (started != null) {
            try {
                started.join(STOP_MS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
