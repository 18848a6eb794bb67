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
        Remote remote) {

    static Parts assemble(Context context) {
        Outboxes outboxes = new Outboxes(context.store());
        MachineNames names = new MachineNames(context);
        Catalog catalog = new Catalog(context, names);
        Messages messages = new Messages(context);
        Horizons horizons = new Horizons(context);
        Dispatcher dispatcher = new Dispatcher(context, messages, horizons, outboxes);
        Admission admission = new Admission(context, messages);
        LargeBodies bodies = new LargeBodies(context.store(), admission, outboxes);
        Remote remote =
                Remote.assemble(new Local(context, names, outboxes, catalog, messages, dispatcher, admission, bodies));
        return new Parts(
                context,
                outboxes,
                catalog,
                messages,
                horizons,
                dispatcher,
                bodies,
                new Transactions(context, catalog, messages, admission, bodies, remote),
                new Administration(context, catalog, messages, dispatcher),
                new Sessions(context),
                remote);
    }
}
