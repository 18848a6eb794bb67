package io.lanner.engine;

import io.lanner.engine.access.SignIns;

/** The parts of one engine, each built from those before it. */
record Parts(
        Context context,
        MachineNames names,
        Outboxes outboxes,
        Catalog catalog,
        Messages messages,
        Horizons horizons,
        Dispatcher dispatcher,
        LargeBodies bodies,
        Registry registry,
        Branches branches,
        Transactions transactions,
        Administration administration,
        Guard guard,
        Clearance clearance,
        AccessDesk access,
        SignIns signIns,
        Sessions sessions,
        Upkeep upkeep,
        Backups backups,
        Gauges gauges,
        Remote remote) {

    static Parts assemble(Context context) {
        Local local = Local.assemble(context);
        Administration administration = new Administration(local);
        Remote remote = Remote.assemble(local, administration);
        Registry registry = new Registry(local);
        Branches branches = new Branches(local, remote);
        return new Parts(
                context,
                local.names(),
                local.outboxes(),
                local.catalog(),
                local.messages(),
                local.horizons(),
                local.dispatcher(),
                local.bodies(),
                registry,
                branches,
                new Transactions(local, remote, registry, branches),
                administration,
                local.guard(),
                new Clearance(local, remote.forwarding()),
                new AccessDesk(local, remote.forwarding()),
                new SignIns(context.office(), context.settings().ownerToken()),
                new Sessions(context),
                new Upkeep(local, remote.forwarding()),
                new Backups(local),
                new Gauges(local),
                remote);
    }
}
