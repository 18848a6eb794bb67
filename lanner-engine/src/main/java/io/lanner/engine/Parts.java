package io.lanner.engine;

/** The parts of one engine, each built from those before it. */
record Parts(
        Context context,
        Outboxes outboxes,
        Catalog catalog,
        Messages messages,
        Horizons horizons,
        Dispatcher dispatcher,
        LargeBodies bodies,
        Transactions transactions,
        Administration administration,
        Sessions sessions,
        Upkeep upkeep,
        Remote remote) {

    static Parts assemble(Context context) {
        Local local = Local.assemble(context);
        Remote remote = Remote.assemble(local);
        return new Parts(
                context,
                local.outboxes(),
                local.catalog(),
                local.messages(),
                local.horizons(),
                local.dispatcher(),
                local.bodies(),
                new Transactions(local, remote),
                new Administration(local),
                new Sessions(context),
                new Upkeep(local, remote.forwarding()),
                remote);
    }
}
