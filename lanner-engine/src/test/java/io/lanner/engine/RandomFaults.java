package io.lanner.engine;

import io.lanner.engine.Coverage.Event;
import java.util.Random;

/** One fault after another, of every kind, at random changes to the disk. */
final class RandomFaults implements Faults {
    private boolean excused;
    private boolean diskIsFull;
    private boolean ended;

    @Override
    public void beforeStart(SimulatedMachine machine, Workload.Mix mix) {
        excused = false;
        machine.disk.setWritable(true);
        machine.disk.failNextSync(false);
        if (machine.random.nextInt(8) == 0) {
            machine.disk.losePower(); // What the last process left unsynced is still at risk.
        }
        arm(machine, mix);
    }

    @Override
    public boolean excusesStop() {
        return excused;
    }

    @Override
    public void end(SimulatedMachine machine) {
        ended = true;
        machine.spare();
        machine.disk.failNextSync(false);
        machine.disk.setWritable(true);
        machine.disk.leaveFree(SimulatedDisk.PLENTY_BYTES);
    }

    private void arm(SimulatedMachine machine, Workload.Mix mix) {
        Random random = machine.random;
        if (!ended) {
            machine.strikeAt(1 + random.nextInt(random.nextInt(3) == 0 ? 12 : 500), () -> strike(machine, mix));
        }
    }

    private void strike(SimulatedMachine machine, Workload.Mix mix) {
        int dice = machine.random.nextInt(20);
        if (dice < 8) {
            machine.cutPower();
        } else if (dice < 12) {
            machine.kill();
        } else if (dice < 14) {
            excused = true;
            machine.coverage.count(Event.FAILED_SYNC);
            machine.disk.failNextSync(true);
        } else {
            if (dice < 15) {
                excused = true;
                machine.coverage.count(Event.UNWRITABLE_DIRECTORY);
                machine.disk.setWritable(false);
            } else if (dice < 17) {
                machine.beginStop();
            } else {
                fillOrClear(machine, mix);
            }
            arm(machine, mix);
        }
    }

    /** A full disk is no excuse to stop, once the reserve has been made. In a tiny geometry no checkpoint fits that. */
    private void fillOrClear(SimulatedMachine machine, Workload.Mix mix) {
        if (diskIsFull) {
            diskIsFull = false;
            machine.disk.leaveFree(SimulatedDisk.PLENTY_BYTES);
        } else if (machine.geometry.equals(SimulatedMachine.SMALL) && machine.hasReserve()) {
            diskIsFull = true;
            mix.diskWasFilled = true;
            int segments = machine.random.nextBoolean() ? 0 : machine.random.nextInt(6);
            machine.disk.leaveFree((long) segments * machine.geometry.segmentBytes());
        }
    }
}
