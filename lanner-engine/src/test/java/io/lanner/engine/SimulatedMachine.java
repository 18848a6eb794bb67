package io.lanner.engine;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.Coverage.Event;
import io.lanner.engine.SimulatedDisk.Operation;
import io.lanner.engine.access.AuditEvent;
import io.lanner.engine.access.Warden;
import io.lanner.engine.link.Network;
import io.lanner.engine.link.Uplink;
import io.lanner.store.Geometry;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs an engine on a simulated disk and scheduler, and ends it in every way that a process can end. */
final class SimulatedMachine {
    static final Bytes TOKEN = Bytes.of(new byte[] {1, 2, 3, 4});

    /** Rolls its log every dozen messages. */
    static final Geometry TINY = new Geometry(64, 4 << 10, 128, 1 << 10);

    /** Large enough that small batches grow their file ahead, and that a checkpoint fits the reserve. */
    static final Geometry SMALL = new Geometry(64, 16 << 10, 512, 4 << 10);

    private static final int RESERVE_SEGMENTS = 6;
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    final Random random;
    final Scheduler scheduler;
    final SimulatedDisk disk;
    final Geometry geometry;
    final Coverage coverage;
    final Ledger ledger;
    final List<AuditEvent> audit = new ArrayList<>();
    long quota = Long.MAX_VALUE;
    String name = "simulated";

    /** Asked at each start. */
    Supplier<Network> network = () -> new SimulatedNetwork(new Fleet(0), this);

    Runnable onEnded = () -> {};

    private final List<Wire> wires = new ArrayList<>();
    private @Nullable Engine engine;
    private @Nullable MessageQueueException failure;
    private boolean alive;
    private long syncNs;
    private long changes;
    private BiPredicate<Operation, String> faultIsDue = (operation, name) -> false;
    private Runnable fault = () -> {};

    SimulatedMachine(long seed, Geometry geometry) {
        this(seed, geometry, new Coverage());
    }

    SimulatedMachine(long seed, Geometry geometry, Coverage coverage) {
        this.random = new Random(seed * 0x9E3779B97F4A7C15L); // Close seeds would start with close numbers.
        this.scheduler = new Scheduler(random);
        this.disk = new SimulatedDisk(random);
        this.geometry = geometry;
        this.coverage = coverage;
        this.ledger = new Ledger(coverage);
        disk.beforeEach(this::onDiskOperation);
    }

    /** Returns whether it came up. If not, a fault has struck or {@link #failure} says why. */
    boolean tryToStart() {
        scheduler.endProcess();
        disk.attach();
        engine = null;
        failure = null;
        alive = true;
        syncNs = random.nextBoolean() ? 30_000 : 2_000_000; // Slow syncs turn the engine's inline sync off.
        Settings settings = new Settings(null, () -> name, 0, TOKEN, quota, geometry, null);
        try {
            engine = new Engine(
                    settings,
                    disk,
                    scheduler.engine,
                    scheduler.workers(),
                    scheduler,
                    new Random(random.nextLong()),
                    new Uplink(network.get(), new SimulatedNotary(random), true),
                    new Warden(Runnable::run, Runnable::run, audit::add));
        } catch (IOException | RuntimeException e) {
            if (alive) {
                failure = Engine.explain(e, SimulatedDisk.DIRECTORY);
                end();
            }
        }
        return alive;
    }

    SimulatedMachine start() {
        if (!tryToStart()) {
            throw new AssertionError("it does not start", failure);
        }
        return this;
    }

    /** Null unless it is running. */
    @Nullable
    Engine engine() {
        return alive ? engine : null;
    }

    boolean isUp() {
        return alive;
    }

    /** Why it last stopped by itself, or refused to start. */
    @Nullable
    MessageQueueException failure() {
        return failure;
    }

    void cutPower() {
        crash(Event.POWER_CUT);
        disk.losePower();
    }

    void kill() {
        crash(Event.KILL);
    }

    void beginStop() {
        Engine stopping = engine;
        if (stopping != null) {
            scheduler.engine.execute(stopping::stop);
        }
    }

    void stop() {
        beginStop();
        runUntil(() -> false);
        if (failure != null) {
            throw new AssertionError("it does not stop cleanly", failure);
        }
    }

    /** Has the fault strike just before the nth change to the disk from now, in place of any that is waiting. */
    void strikeAt(long nth, Runnable fault) {
        long change = changes + nth;
        this.faultIsDue = (operation, name) -> changes == change;
        this.fault = fault;
    }

    /** The same, before the next such operation on a file whose name starts so. */
    void strikeBefore(Operation kind, String prefix, Runnable fault) {
        this.faultIsDue = (operation, name) -> operation == kind && name.startsWith(prefix);
        this.fault = fault;
    }

    void spare() {
        faultIsDue = (operation, name) -> false;
    }

    /** Whether the spare segments that carry it through a full disk are all there. */
    boolean hasReserve() {
        return disk.usedBytes("spare-") >= (long) RESERVE_SEGMENTS * geometry.segmentBytes();
    }

    long diskChanges() {
        return changes;
    }

    /** Null while it is down. */
    @Nullable
    Wire dial(Wire.Peer peer) {
        if (!alive || engine == null) {
            return null;
        }
        wires.removeIf(Wire::isClosed);
        Wire wire = new Wire(engine, scheduler, random, peer);
        wires.add(wire);
        return wire;
    }

    /** Returns false if the process ended first, and fails if neither happens. */
    boolean runUntil(BooleanSupplier condition) {
        long limitNs = scheduler.elapsedNs() + PATIENCE.toNanos();
        while (alive && !condition.getAsBoolean()) {
            if (scheduler.elapsedNs() >= limitNs) {
                throw new AssertionError("it hangs");
            }
            step(limitNs);
        }
        return alive;
    }

    /** Runs for so long, or until the process ends. */
    void runFor(Duration duration) {
        long limitNs = scheduler.elapsedNs() + duration.toNanos();
        while (alive && scheduler.elapsedNs() < limitNs) {
            step(limitNs);
        }
    }

    void step(long limitNs) {
        scheduler.step(limitNs);
        // Like the real host, it lets the workers finish before the process ends.
        if (alive && engine.stopped().isDone() && scheduler.workersAreIdle()) {
            failure = (MessageQueueException)
                    engine.stopped().handle((nothing, cause) -> cause).join();
            if (failure == null) {
                coverage.count(Event.CLEAN_STOP);
            }
            end();
        }
    }

    private void crash(Event kind) {
        coverage.count(kind);
        if (alive && engine == null) {
            coverage.count(Event.CRASH_WHILE_STARTING);
        }
        end();
    }

    private void end() {
        alive = false;
        disk.detach();
        wires.forEach(Wire::close);
        wires.clear();
        ledger.onProcessEnded();
        onEnded.run();
    }

    private void onDiskOperation(Operation operation, String name) {
        if (engine == null) {
            coverage.onStarting(operation, name);
        } else {
            coverage.onRunning(operation, name, scheduler.current().name);
            letOthersRun(operation == Operation.SYNC);
        }
        if (operation != Operation.READ && operation != Operation.MEASURE) {
            changes++;
        }
        if (alive && faultIsDue.test(operation, name)) {
            spare();
            fault.run();
        }
    }

    /** The other threads go on while one is in a system call, so tasks interleave within as well as between. */
    private void letOthersRun(boolean syncing) {
        scheduler.pass(syncing ? syncNs : 0);
        int tasks = random.nextInt(syncing ? 24 : 3);
        while (tasks > 0 && alive && scheduler.runOne()) {
            tasks--;
        }
    }
}
