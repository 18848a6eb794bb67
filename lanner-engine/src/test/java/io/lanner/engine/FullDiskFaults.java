package io.lanner.engine;

/** Other programs take all the free space in mid-run, once the reserve has been made, and keep it through crashes. */
final class FullDiskFaults implements Faults {
    private boolean ended;

    @Override
    public void beforeStart(SimulatedMachine machine, Workload.Mix mix) {
        if (!ended) {
            machine.strikeAt(1 + machine.random.nextInt(300), () -> strike(machine, mix));
        }
    }

    @Override
    public void end(SimulatedMachine machine) {
        ended = true;
        machine.spare();
        machine.disk.leaveFree(SimulatedDisk.PLENTY_BYTES);
    }

    private void strike(SimulatedMachine machine, Workload.Mix mix) {
        if (mix.diskWasFilled) {
            machine.cutPower();
            return;
        }
        if (machine.hasReserve()) {
            mix.diskWasFilled = true;
            machine.disk.leaveFree(0);
        }
        beforeStart(machine, mix);
    }
}
