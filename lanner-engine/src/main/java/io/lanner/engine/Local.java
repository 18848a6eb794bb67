package io.lanner.engine;

/** The parts that the traffic between machines is built on. */
record Local(
        Context context,
        MachineNames names,
        Outboxes outboxes,
        Catalog catalog,
        Messages messages,
        Dispatcher dispatcher,
        Admission admission,
        LargeBodies bodies) {}
