package io.lanner.engine;

/** The parts that keep this machine's own queues, on which all the others are built. */
record Local(
        Context context,
        Gazetteer gazetteer,
        MachineNames names,
        Outboxes outboxes,
        Agenda agenda,
        Catalog catalog,
        Guard guard,
        Sending sending,
        Belongings belongings,
        Seals seals,
        Messages messages,
        Fates fates,
        Purges purges,
        Imports imports,
        Horizons horizons,
        Dispatcher dispatcher,
        Admission admission,
        LargeBodies bodies) {
    static Local assemble(Context context) {
        Outboxes outboxes = new Outboxes(context.store());
        Gazetteer gazetteer = new Gazetteer(context);
        MachineNames names = new MachineNames(context, gazetteer);
        Agenda agenda = new Agenda();
        Catalog catalog = new Catalog(context, names, gazetteer, agenda);
        Guard guard = new Guard(context.office());
        Messages messages = new Messages(context, agenda);
        Fates fates = new Fates(context, catalog, messages, agenda);
        Horizons horizons = new Horizons(context);
        Admission admission = new Admission(context, messages);
        return new Local(
                context,
                gazetteer,
                names,
                outboxes,
                agenda,
                catalog,
                guard,
                new Sending(context.office(), guard, catalog, names),
                new Belongings(context.roster(), catalog, names),
                new Seals(context),
                messages,
                fates,
                new Purges(context, catalog, messages, fates),
                new Imports(context, names, catalog, messages),
                horizons,
                new Dispatcher(context, messages, fates, new Finder(context, agenda), horizons, outboxes),
                admission,
                new LargeBodies(context.store(), admission, outboxes));
    }
}
