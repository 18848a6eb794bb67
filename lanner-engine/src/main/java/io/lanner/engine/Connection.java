package io.lanner.engine;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.FrameBuffer;
import io.lanner.engine.access.Caller;
import io.lanner.engine.access.Origin;
import io.lanner.engine.access.Usage;
import io.lanner.engine.state.Outcomes;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The engine's end of one client's byte stream, and all that is lost with it. Engine thread only, but for one call. */
public final class Connection {
    /** Whoever reads it. The last two calls may come from any thread. */
    interface Keeper {
        void onInput(Connection connection);

        void onRoom(Connection connection);

        void onClosed(Connection connection);
    }

    /** Hears nothing, and lets a subclass hear only what it needs. */
    static class Nobody implements Keeper, Outlet {
        @Override
        public void onInput(Connection connection) {}

        @Override
        public void onRoom(Connection connection) {}

        @Override
        public void onClosed(Connection connection) {}

        @Override
        public void send(Bytes bytes) {}

        @Override
        public void setReading(boolean reading) {}

        @Override
        public void close() {}
    }

    final FrameBuffer input = new FrameBuffer();
    final long openedNs;

    Origin origin = Origin.EMBEDDED;

    /** Whom it works for. For a borrower, whoever made its latest call. */
    Caller caller = Caller.nobody();

    /** A gateway counts its clients' connections itself. */
    boolean countsForUser;

    /** Its login, while that is under way. */
    @Nullable
    Greeting greeting;

    /** Its session, once it has logged in. */
    @Nullable
    Outcomes outcomes;

    final Map<Long, Waiter> waiters = new LinkedHashMap<>();
    final Set<Queue> lockedQueues = new LinkedHashSet<>();
    final Set<Queue> claimedQueues = new LinkedHashSet<>();
    /** Its requests that another machine has to answer, with the numbers that they travel under. */
    final Map<Long, Long> remoteCalls = new LinkedHashMap<>();

    final Staging staging = new Staging(caller.usage());
    int locks;

    /** Encoded replies, by the batch that they wait for. */
    final TreeMap<Long, Encoder> held = new TreeMap<>();

    long heldBytes;

    /** Parts of large bodies that are being written or read for it. */
    int partsInFlight;

    /** A body's last part is being synced. Later requests may refer to it, so they wait. */
    boolean finishingUpload;

    /** Whether input has come since the last look at idle connections. */
    boolean active;

    /** Whether its client takes silence for the loss of the leader. */
    boolean expectsPulses;

    /** Whether what it is sent has to keep its order, whatever each part waits for. */
    boolean ordered;

    /** The machine that it reads for, if it is not a client's. */
    @Nullable
    UUID borrower;

    /** Where all that it brings is passed on to, once its client has asked for another machine. */
    @Nullable
    Duct patch;

    /** Why its stream ended. */
    String endReason = "the connection was closed";

    private final Keeper keeper;
    private final Outlet outlet;
    private final AtomicLong allUnsentBytes;
    private final AtomicLong unsentBytes = new AtomicLong();
    private volatile boolean wantsRoom;
    private volatile boolean sentSomething;
    private boolean reading = true;
    private boolean open = true;
    private int stalledTicks;

    Connection(Keeper keeper, Outlet outlet, AtomicLong allUnsentBytes, long nowNs) {
        this.keeper = keeper;
        this.outlet = outlet;
        this.allUnsentBytes = allUnsentBytes;
        this.openedNs = nowNs;
    }

    /** Takes all that remains in the buffer. */
    public void onInput(ByteBuffer bytes) {
        if (open) {
            input.room(bytes.remaining()).put(bytes);
            active = true;
            keeper.onInput(this);
        }
    }

    /** Says that bytes given to the outlet have left it, or never will. Any thread may call this. */
    public void onSent(int bytes) {
        unsentBytes.addAndGet(-bytes);
        allUnsentBytes.addAndGet(-bytes);
        sentSomething = true;
        if (wantsRoom) {
            wantsRoom = false;
            keeper.onRoom(this);
        }
    }

    /** Says that the stream has ended. */
    public void onClosed() {
        keeper.onClosed(this);
    }

    /** Holds locks, and stands for no client. */
    static Connection detached() {
        Nobody nobody = new Nobody();
        return new Connection(nobody, nobody, new AtomicLong(), 0);
    }

    /** What it holds counts against this. */
    Usage usage() {
        return staging.usage;
    }

    boolean isOpen() {
        return open;
    }

    /** Whether fewer reply bytes than this are on their way. If not, the keeper hears when some have left. */
    boolean isBelow(long bytes) {
        if (heldBytes + unsentBytes.get() < bytes) {
            return true;
        }
        wantsRoom = true;
        return heldBytes + unsentBytes.get() < bytes; // They may have left just before the flag was set.
    }

    void send(Bytes bytes) {
        if (open) {
            unsentBytes.addAndGet(bytes.length());
            allUnsentBytes.addAndGet(bytes.length());
            outlet.send(bytes);
        }
    }

    void setReading(boolean reading) {
        if (open && this.reading != reading) {
            this.reading = reading;
            outlet.setReading(reading);
        }
    }

    /** For how many ticks, this one included, replies have waited without any being taken. */
    int countStall() {
        stalledTicks = sentSomething || unsentBytes.get() == 0 ? 0 : stalledTicks + 1;
        sentSomething = false;
        return stalledTicks;
    }

    void close() {
        open = false;
        held.clear();
        outlet.close();
    }
}
