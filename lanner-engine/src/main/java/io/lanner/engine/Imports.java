package io.lanner.engine;

import io.lanner.core.Acknowledgment;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.History;
import io.lanner.core.wire.Provenance;
import io.lanner.engine.state.Item;

/** Puts exported messages back. They have arrived once already, so nobody is told of it, and their timers go on. */
final class Imports {
    private final Context context;
    private final MachineNames names;
    private final Catalog catalog;
    private final Messages messages;

    Imports(Context context, MachineNames names, Catalog catalog, Messages messages) {
        this.context = context;
        this.names = names;
        this.catalog = catalog;
        this.messages = messages;
    }

    /** The queue at that address, if it can take the message. */
    Queue destinationOf(String path, Envelope message, History history) {
        if (!history.isInRange() || !message.sender().isShortEnough()) {
            throw Decoder.garbled("an imported message's history is out of range");
        } else if (names.otherMachineOf(path) != null) {
            throw refusal(path
                    + " is another machine's; import it there with --on, or send the messages afresh with --as-new");
        }
        Queue queue = catalog.resolve(path);
        if (queue.home().leaving) {
            throw refusal(queue.path() + " is moving to another machine; import when it is there");
        } else if (queue.role == Queue.Role.DEAD_LETTERS && history.provenance().outcome() == null) {
            throw refusal(queue.path() + " takes only dead letters, and a message has no failure; name another queue");
        } else if (queue.role == Queue.Role.ORDINARY) {
            Sending.checkDelivery(queue, message);
            Sending.checkProtection(queue.root(), message.terms().protection());
        }
        if (!context.state().notes().hasRoomFor(noteIn(queue, history.provenance()), Caps.NOTE_CHARS)) {
            throw Caps.reached(
                    Caps.NOTE_CHARS,
                    "characters in different sources, destinations and reasons",
                    "use --as-new, or receive some such messages first");
        }
        return queue;
    }

    void enter(Queue queue, Heading heading, long record, History history) {
        boolean live = queue.role == Queue.Role.ORDINARY;
        int marks = !history.inTransaction()
                ? 0
                : Item.TRANSACTIONAL | (history.first() ? Item.FIRST : 0) | (history.last() ? 0 : Item.CONTINUED);
        messages.add(
                queue,
                new Item(
                        messages.nextLookupId(queue, history.priority()),
                        record,
                        heading.size(),
                        history.earlierDeliveries(),
                        history.arrivedMs(),
                        marks | (live ? Item.wishes(heading.terms()) : 0) | (queue.isScheduled() ? Item.SCHEDULED : 0),
                        heading.keys(),
                        live ? history.expiresMs() : 0,
                        history.moves(),
                        context.state().notes().numberOf(noteIn(queue, history.provenance()), context.journal()),
                        null));
    }

    /** A dead letter that is put in another kind of queue is one no longer. */
    private Provenance noteIn(Queue queue, Provenance told) {
        boolean local =
                told.local() || told.source().equalsIgnoreCase(context.state().name());
        Acknowledgment outcome = queue.role == Queue.Role.DEAD_LETTERS ? told.outcome() : null;
        return (local ? Provenance.HERE : Provenance.from(told.source()))
                .with(
                        queue.role == Queue.Role.ORDINARY ? "" : told.destination(),
                        outcome,
                        outcome == told.outcome() ? told.reason() : "");
    }

    private static MessageQueueException refusal(String why) {
        return new MessageQueueException(ErrorCode.UNSUPPORTED_FORMAT_NAME_OPERATION, why);
    }
}
