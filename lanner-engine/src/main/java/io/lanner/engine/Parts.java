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
        Sessions sessions) {

    static Parts assemble(Context context) {
        Outboxes outboxes = new Outboxes(context.store());
        Catalog catalog = new Catalog(context);
        Messages messages = new Messages(context);
        Horizons horizons = new Horizons(context);
        Dispatcher dispatcher = new Dispatcher(context, messages, horizons, outboxes);
        Admission admission = new Admission(context, messages);
        LargeBodies bodies = new LargeBodies(context.store(), admission, outboxes);
        return new Parts(
                context,
                outboxes,
                catalog,
                messages,
                horizons,
                dispatcher,
                bodies,
                new Transactions(context, catalog, messages, admission, bodies),
                new Administration(context, catalog, messages, dispatcher),
                new Sessions(context));
    }
}
