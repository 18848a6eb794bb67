package io.lanner.engine;

/** One crash, just before a chosen change to the disk, and what follows it. */
final class CrashPoint implements Faults {
    enum Kind {
        POWER_CUT,
        /** And then again at the first change that recovery makes, at its second, and so on until it is through. */
        POWER_CUTS_THROUGH_RECOVERY,
        /** The next start finds what was never synced, and soon after the power fails. */
        KILL_THEN_POWER_CUT
    }

    /** More than a recovery makes, so that the cuts go on into the run's first batches. */
    private static final int CHANGES_TO_START = 12;

    private static final int ACTIONS_AFTER_CRASH = 15;

    private final long change;
    private final Kind kind;
    private int starts;
    private boolean struck;
    private boolean ended;

    CrashPoint(long change, Kind kind) {
        this.change = change;
        this.kind = kind;
    }

    /** False if the run made fewer changes. */
    boolean hasStruck() {
        return struck;
    }

    @Override
    public void beforeStart(SimulatedMachine machine, Workload.Mix mix) {
        if (ended) {
            machine.spare();
        } else if (!struck) {
            machine.strikeAt(change - machine.diskChanges(), () -> strike(machine, mix));
        } else if (kind == Kind.POWER_CUTS_THROUGH_RECOVERY && ++starts <= CHANGES_TO_START) {
            machine.strikeAt(starts, machine::cutPower);
        } else if (kind == Kind.KILL_THEN_POWER_CUT && ++starts == 1) {
            machine.strikeAt(1 + machine.random.nextInt(2 * CHANGES_TO_START), machine::cutPower);
        }
    }

    @Override
    public void end(SimulatedMachine machine) {
        ended = true;
        machine.spare();
    }

    private void strike(SimulatedMachine machine, Workload.Mix mix) {
        struck = true;
        mix.actionsLeft = Math.min(mix.actionsLeft, ACTIONS_AFTER_CRASH);
        if (kind == Kind.KILL_THEN_POWER_CUT) {
            machine.kill();
        } else {
            machine.cutPower();
        }
    }
}
