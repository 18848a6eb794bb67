package io.lanner.engine;

/** What goes wrong in one {@link Simulation}, and when. */
interface Faults {
    /** Called before each start, the first too. */
    void beforeStart(SimulatedMachine machine, Workload.Mix mix);

    /** Whether a fault has struck since the last start that leaves the queue manager no way but to stop. */
    default boolean excusesStop() {
        return false;
    }

    /** Mends whatever is still broken, and injects no more. */
    default void end(SimulatedMachine machine) {
        machine.spare();
    }
}
