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
import org.jspecify.annotations.Nullable;

/** A seat's life. One thread starts its councillor, watches it, stops it and clears up, so that the engine never waits. */
final class RatisSeat implements Seat {
    private static final long STOP_MS = 10_000;

    private final Council council;
    private final UUID self;
    private final Clerk clerk;
    private final RaftFiles files;
    private final int snapshotEntries;
    private final Halt halt = new Halt();

    /** Whether the files are to go. A seat that has failed still waits to be told. */
    private final CompletableFuture<Boolean> left = new CompletableFuture<>();

    private volatile @Nullable Thread thread;
    private volatile @Nullable Councillor councillor;

    RatisSeat(Council council, UUID self, Clerk clerk, RaftFiles files, int snapshotEntries) {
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

        try {
            while (!halt.isSet()) {
                files.prepare();
                runCouncillor();
            }
        } catch (IOException | RuntimeException | Error e) {
            halt.fail("Cannot take part in the council kept in " + files.root(), e);
        }
    }

    private void runCouncillor() throws IOException {
        try (Councillor running = new Councillor(council, self, clerk, files, snapshotEntries, halt)) {
            running.start();
            councillor = running;
            running.watch();
            councillor = null;
        } finally {
            councillor = null;
        }
    }

    private @Nullable Councillor running() {
        return halt.isSet() ? null : councillor;
    }

    @Override
    public void propose(long from, long to, Bytes amendment, Consumer<Outcome> then) {
        Councillor running = running();
        if (running == null) {
            then.accept(Outcome.NOT_TAKEN);
        } else {
            running.propose(new Entry(from, to, amendment), then);
        }
    }

    @Override
    public void onMessage(UUID member, Bytes message) {
        Councillor running = running();
        if (running != null) {
            running.onMessage(member, message);
        }
    }

    @Override
    public void onLinkDown(UUID member) {
        Councillor running = running();
        if (running != null) {
            running.onLinkDown(member);
        }
    }

    @Override
    public boolean leads() {
        Councillor running = running();
        return running != null && running.leads();
    }

    @Override
    public @Nullable UUID leader() {
        Councillor running = running();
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
