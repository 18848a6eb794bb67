package io.lanner.engine;

import io.lanner.core.Limits;
import io.lanner.core.Texts;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Provenance;
import io.lanner.engine.link.StreamFrame;
import io.lanner.engine.state.Item;

/** Puts a message that has moved here with its queue where it was there, as it was. Nobody is told that it has arrived. */
final class Unpacking {
    private Unpacking() {}

    /** Throws unless it names a part of a queue. The other's clock is {@code aheadMs} behind this one's. */
    static StreamFrame.Past seenFromHere(Context context, StreamFrame.Past past, Provenance from, long aheadMs) {
        Provenance there = past.note();
        if (!(Address.parse(there.destination()) instanceof Address.Named)) {
            throw Decoder.garbled("a message moves to no queue");
        }
        String source = there.local() ? from.source() : MachineNames.checkName(there.source());
        Provenance origin = source.equalsIgnoreCase(context.state().name()) ? Provenance.HERE : Provenance.from(source);
        return new StreamFrame.Past(
                origin.with(there.destination(), null, Texts.cut(there.reason(), Limits.REASON_CHARS)),
                past.expiresMs() == 0 ? 0 : Math.max(1, past.expiresMs() + aheadMs),
                Math.max(0, Math.min(past.deliveries(), Short.MAX_VALUE)));
    }

    static void enter(
            Local local, Queue queue, Heading heading, long record, int marks, long arrivedMs, StreamFrame.Past past) {
        Address.Named place = (Address.Named) Address.parse(past.note().destination());
        String subqueue = place.subqueue();
        boolean scheduled = subqueue != null && Address.fold(subqueue).equals(Address.SCHEDULED);
        Catalog catalog = local.catalog();
        Queue part = place.journal()
                ? catalog.journalOf(queue)
                : subqueue == null ? queue : catalog.ownSubqueue(queue, subqueue);
        Context context = local.context();
        int note = context.state()
                .notes()
                .numberOf(past.note().with("", null, past.note().reason()), context.journal());
        long lookupId = local.messages().nextLookupId(part, heading.priority());
        long ms = Math.max(1, Math.min(arrivedMs, context.time().wallMs() + Limits.TIMER_MS));
        Item item = heading.toItem(
                lookupId, record, ms, scheduled ? marks | Item.SCHEDULED : marks, past.expiresMs(), note);
        local.messages()
                .add(part, place.journal() ? item.copy(lookupId, ms, note) : item.withDeliveries(past.deliveries()));
    }
}
