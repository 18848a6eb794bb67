package io.lanner.cluster;

import io.lanner.engine.link.Consensus;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Raft, by Apache Ratis. Most servers never convene, so until then it loads none of Ratis and has no thread or file. */
public final class RatisConsensus implements Consensus, AutoCloseable {
    private static final int SNAPSHOT_ENTRIES = 512;

    private final Path directory;
    private final int snapshotEntries;
    private @Nullable RatisSeat seat;
    private boolean closed;

    /** Each council has a directory inside this one, named by its id. */
    public RatisConsensus(Path directory) {
        this(directory, SNAPSHOT_ENTRIES);
    }

    RatisConsensus(Path directory, int snapshotEntries) {
        this.directory = directory;
        this.snapshotEntries = snapshotEntries;
    }

    @Override
    public synchronized Seat convene(Council council, UUID self, Clerk clerk) {
        RatisSeat next = new RatisSeat(council, self, clerk, new RaftFiles(directory, council.id()), snapshotEntries);
        if (!closed) {
            next.takeAfter(seat);
            seat = next;
        }
        return next;
    }

    /** Stops the seat and keeps its files. It waits ten seconds at most. */
    @Override
    public void close() {
        RatisSeat last;
        synchronized (this) {
            closed = true;
            last = seat;
        }
        if (last != null) {
            last.stopAndWait();
        }
    }
}
