package io.lanner.cluster;

import io.lanner.core.wire.Bytes;
import io.lanner.engine.Standby;
import io.lanner.store.Disk;
import io.lanner.store.Geometry;
import io.lanner.store.Pin;
import io.lanner.store.Time;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.ratis.proto.RaftProtos.LogEntryProto;
import org.jspecify.annotations.Nullable;

/** A replica's store while it does not lead, and its place in the log. Thread-safe. */
final class Follower implements Lender, Closeable {
    private final Standby standby;
    private volatile Place place;
    private @Nullable Pin pin;
    private boolean closed;

    /** One that a borrower's thread has met. The store cannot go on after it. */
    private @Nullable RuntimeException failure;

    private Follower(Standby standby, Place place) {
        this.standby = standby;
        this.place = place;
    }

    /** {@code saved} hears the index of its checkpoint, and of each later one. */
    static Follower open(Disk disk, Charter charter, LongConsumer saved) throws IOException {
        Standby standby = standby(disk, mark -> saved.accept(Place.of(mark).index()));
        Optional<Place> place =
                standby.savedMark().map(Place::of).filter(at -> at.group().equals(charter.group()));
        if (place.isEmpty()) {
            standby.close();
            throw ReplicaFiles.unusable(disk.describe("")
                    + " is not this replica's store; move it away, and the replica copies the others'");
        }
        saved.accept(place.get().index());
        return new Follower(standby, place.get());
    }

    /** Makes a lone queue manager's store, or an empty directory, the one from which the group's log starts. */
    static void seed(Disk disk, Charter charter) throws IOException {
        if (!disk.list().isEmpty()) {
            Standby.settleLone(disk, Geometry.STANDARD, Time.SYSTEM, new SecureRandom());
        }
        try (Standby standby = standby(disk, mark -> {})) {
            standby.endRun(Place.origin(charter.group()).toMark());
            standby.settle();
        }
    }

    private static Standby standby(Disk disk, Consumer<Bytes> saved) throws IOException {
        return new Standby(disk, Geometry.STANDARD, Time.SYSTEM, new SecureRandom(), saved);
    }

    Place place() {
        return place;
    }

    /** Takes the entry after its place. */
    synchronized void apply(LogEntryProto entry) throws IOException {
        checkSound();
        Batch batch = Batch.in(entry);
        Place next = place.after(entry.getIndex(), batch);
        if (batch != null && batch.opensRun()) {
            standby.endRun(next.toMark());
        } else {
            standby.follow(
                    batch != null && place.isFollowedBy(batch) ? batch.entries() : ByteBuffer.allocate(0),
                    next.toMark());
        }
        place = next;
        standby.step();
    }

    synchronized void step() {
        checkSound();
        standby.step();
    }

    private void checkSound() {
        if (failure != null) {
            throw failure;
        }
    }

    /** For when no leader will ever finish what the last one began. */
    synchronized void endRun() {
        standby.endRun(place.toMark());
    }

    @Override
    public synchronized Loan lend() throws IOException {
        AtomicLong number = new AtomicLong();
        Pin placed;
        try {
            placed = closed || pin != null || failure != null
                    ? null
                    : standby.pin(listed -> listed.ifPresent(number::set)).orElse(null);
        } catch (RuntimeException e) {
            failure = e;
            throw e;
        }
        if (placed == null) {
            throw new IOException("it is busy");
        }
        pin = placed;
        Loan loan = new Loan(number.get(), () -> takeBack(placed));
        if (number.get() == 0) {
            takeBack(placed);
            throw new IOException("its disk is full");
        }
        return loan;
    }

    private synchronized boolean takeBack(Pin placed) {
        pin = null;
        return !closed && standby.unpin(placed);
    }

    /** Leaves all that it has applied in a checkpoint. */
    synchronized void settleAndClose() throws IOException {
        try {
            checkSound();
            standby.settle();
        } finally {
            close();
        }
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        standby.close();
    }
}
