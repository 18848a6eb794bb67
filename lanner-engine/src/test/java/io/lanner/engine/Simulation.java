package io.lanner.engine;

import static io.lanner.engine.Ledger.require;

import io.lanner.core.ManagerStatus;
import io.lanner.core.wire.Request;
import io.lanner.store.Geometry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** One seeded run: programs work while faults strike, and then the queues are drained and the books balanced. */
final class Simulation {
    /** Fourteen spares, four of log since the last checkpoint, two that compaction tolerates, and two for the rest. */
    static final int RESERVE_SEGMENTS = 22;

    /** Time for compaction, and for the checkpoints that free what it leaves. */
    static final Duration SETTLING = Duration.ofSeconds(15);

    /** A record's header, and its share of the indexes. */
    private static final int OVERHEAD_BYTES = 128;

    private static final int PROGRAMS = 3;

    final SimulatedMachine machine;
    private final Faults faults;
    private final Workload.Mix mix = new Workload.Mix();
    private final List<SimulatedClient> clients = new ArrayList<>();
    private boolean queuesExist;
    private int failedSyncs;

    Simulation(long seed, Geometry geometry, int actions, Faults faults, Coverage coverage) {
        this.machine = new SimulatedMachine(seed, geometry, coverage);
        this.faults = faults;
        mix.actionsLeft = actions;
        mix.express = machine.random.nextBoolean();
        mix.largeBodiesLeft = machine.random.nextInt(4) == 0 ? 1 + actions / 300 : 0;
    }

    /** The run that a seed stands for among the random ones. */
    static Simulation random(long seed, Coverage coverage) {
        Geometry geometry = seed % 3 == 0 ? SimulatedMachine.SMALL : SimulatedMachine.TINY;
        Faults faults = seed % 6 == 0 ? new FullDiskFaults() : new RandomFaults();
        return new Simulation(seed, geometry, 1000, faults, coverage);
    }

    void run() {
        User owner = new User(machine);
        clients.add(owner.client);
        Workload.QUEUES.forEach(queue -> owner.client.submit(Workload.creation(queue)));
        await(this::allAnswered);
        queuesExist = true;
        for (int i = 0; i < PROGRAMS; i++) {
            clients.add(new Workload(machine, mix).client);
        }
        await(() -> mix.actionsLeft <= 0 && allAnswered());
        if (machine.random.nextBoolean()) {
            machine.beginStop();
            machine.runUntil(() -> false);
        }
        faults.end(machine);
        // A fault that has struck may still be on its way to stopping the process.
        machine.runFor(Duration.ofSeconds(1));
        await(this::allAnswered);
        for (SimulatedClient client : clients) {
            require(client.timesForgotten() == 0, () -> "a session was forgotten");
            client.goAway();
        }
        balance(new User(machine));
    }

    private boolean allAnswered() {
        return clients.stream().allMatch(client -> client.unanswered() == 0);
    }

    private void await(BooleanSupplier condition) {
        while (!machine.runUntil(condition)) {
            restart();
        }
    }

    private void restart() {
        if (machine.failure() != null && !faults.excusesStop()) {
            throw new AssertionError(
                    "it stopped, or would not start: " + machine.failure().getMessage(), machine.failure());
        }
        boolean syncFailed = machine.disk.failedSyncs() > failedSyncs;
        require(!syncFailed || machine.failure() != null, () -> "it went on after a failed sync");
        failedSyncs = machine.disk.failedSyncs();
        faults.beforeStart(machine, mix);
        // Not every time, since an audit warms the caches and makes the start durable.
        if (machine.tryToStart() && machine.random.nextBoolean()) {
            clients.forEach(SimulatedClient::goAway);
            Audit.run(machine, queuesExist);
            clients.forEach(SimulatedClient::comeBack);
        }
    }

    private void balance(User user) {
        machine.runFor(SETTLING);
        require(machine.disk.failedSyncs() == failedSyncs, () -> "it went on after a failed sync");
        Audit.run(machine, true);
        ManagerStatus status = user.status();
        long allowedBytes = 2 * (status.bytes() + status.messages() * OVERHEAD_BYTES)
                + (long) RESERVE_SEGMENTS * machine.geometry.segmentBytes();
        require(machine.disk.usedBytes() <= allowedBytes, () -> machine.disk.usedBytes() + " bytes for " + status);

        Workload.QUEUES.forEach(queue -> user.succeed(Workload.creation(queue)));
        Workload.queuesAndSubqueues().forEach(user::drain);
        machine.ledger.checkAllAccountedFor();
        checkNothingLeaks(user);
    }

    /** Once the log has moved on, a record that nothing refers to would show as a file that stays. */
    private void checkNothingLeaks(User user) {
        user.create("filler").send("filler", 2, machine.geometry.segmentBytes() / 2);
        user.succeed(new Request.DeleteQueue("filler"));
        machine.runFor(SETTLING);
        ManagerStatus status = user.status();
        require(status.messages() == 0 && status.bytes() == 0, () -> "drained, and yet " + status);
        SimulatedDisk disk = machine.disk;
        require(
                disk.names("log-").size() == 1
                        && disk.names("cold-").isEmpty()
                        && disk.names("body-").isEmpty(),
                () -> "drained, and yet it keeps " + disk.names(""));
    }
}
