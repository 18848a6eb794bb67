package io.lanner.engine;

import io.lanner.core.Acknowledgment;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Texts;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Mark;
import io.lanner.core.wire.Properties;
import io.lanner.core.wire.Provenance;
import io.lanner.core.wire.Terms;
import io.lanner.engine.access.Caller;
import io.lanner.engine.foreign.Arrival;
import io.lanner.engine.foreign.Border;
import io.lanner.engine.foreign.Landing;
import io.lanner.engine.foreign.ReturnSlip;
import io.lanner.engine.foreign.Slot;
import io.lanner.engine.state.Change;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.Marks;
import io.lanner.engine.state.Notes;
import io.lanner.engine.state.Position;
import io.lanner.engine.state.Positions;
import io.lanner.engine.state.TransferChange;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes in messages from MSMQ, each in one log entry with what keeps it from being taken twice. A stream's {@link Position} has the number as its
 * lookup id, and the sequence as its stamp.
 */
final class Landings {
    private final Local local;
    private final Context context;
    private final Forwarding forwarding;
    private final Aliases aliases;
    private final Positions positions;

    Landings(Local local, Forwarding forwarding, Aliases aliases) {
        this.local = local;
        this.context = local.context();
        this.forwarding = forwarding;
        this.aliases = aliases;
        this.positions = context.state().positions();
    }

    /** The function stores the message, with its large body if it has one. It is called at most once. */
    Landing land(Arrival arrival, Function<Envelope, Long> store) {
        Arrival.Stream stream = arrival.stream();
        Marks.Key key =
                arrival.identity() == null || stream != null ? null : Marks.Key.of(0, Border.USER, arrival.identity());
        if (stream != null
                ? !isNext(stream)
                : key != null && context.state().marks().get(key).position() != 0) {
            return stream != null ? standing(stream) : new Landing.Taken();
        }
        Landing landing;
        try {
            landing = admit(arrival, store);
        } catch (MessageQueueException e) {
            // A stream waits by itself, and so holds up no other queue of its connection.
            return stream != null && e.code() == ErrorCode.QUEUE_QUOTA_EXCEEDED
                    ? standing(stream)
                    : new Landing.Deferred(e.getMessage());
        }
        if (stream != null) {
            advance(stream);
        } else if (key != null) {
            context.journal().apply(new Change.Marked(key, new Mark(1, 0, 0, 0)));
        }
        return stream != null ? standing(stream) : landing;
    }

    private boolean isNext(Arrival.Stream stream) {
        Position position = positions.of(stream.id());
        Slot slot = stream.slot();
        return slot.sequence() == position.stampMs()
                ? Long.compareUnsigned(slot.number(), position.lookupId()) > 0
                        && Long.compareUnsigned(slot.previous(), position.lookupId()) <= 0
                : stream.starts() && Long.compareUnsigned(slot.sequence(), position.stampMs()) > 0;
    }

    private void advance(Arrival.Stream stream) {
        long accepted = positions.of(stream.id()).accepted() + 1;
        context.journal()
                .apply(new TransferChange.Taken(
                        stream.id(),
                        new Position(stream.slot().number(), stream.slot().sequence(), accepted, 0)));
        if (!receiptsOf(stream).equals(positions.receiptsTo(stream.id()))) {
            context.journal().apply(new TransferChange.ReceiptsNamed(stream.id(), stream.receiptsTo()));
        }
    }

    private Landing standing(Arrival.Stream stream) {
        Position position = positions.of(stream.id());
        return new Landing.Ordered(position.stampMs(), position.lookupId(), receiptsOf(stream));
    }

    private String receiptsOf(Arrival.Stream stream) {
        return stream.receiptsTo().isEmpty() ? positions.receiptsTo(stream.id()) : stream.receiptsTo();
    }

    /** Throws if it has to wait, and has then changed no queue's messages. */
    private Landing admit(Arrival arrival, Function<Envelope, Long> store) {
        Caller user = user();
        Envelope message = adapt(arrival);
        local.admission().checkMachine(message.size());
        local.admission().checkDisk();
        Arrival.Stream stream = arrival.stream();
        if (stream != null
                && !stream.receiptsTo().isEmpty()
                && !positions.hasRoomForReceiptsTo(stream.id(), Caps.FOREIGN_STREAMS)) {
            throw Caps.reached(Caps.FOREIGN_STREAMS, "SRMP streams", "use the binary protocol");
        }
        Properties properties = Properties.decode(message.properties());
        openWaysBack(properties);

        Provenance from = Provenance.foreign(arrival.source());
        Acknowledgment reported = message.terms().acknowledgment();
        if (arrival.destination().equals(Border.RETURNS) && reported != null && !reported.isPositive()) {
            keepReturn(message, properties, reported, store);
            return new Landing.Taken();
        } else if (arrival.refusal() != null) {
            return refuse(
                    arrival,
                    message,
                    from.with(
                            arrival.destination(),
                            arrival.refusal().acknowledgment(),
                            arrival.refusal().reason()),
                    store);
        }
        Queue queue;
        try {
            queue = destinationOf(arrival.destination(), user, message);
            Admission.checkQueue(queue, message.size());
        } catch (MessageQueueException e) {
            if (e.code() == ErrorCode.INSUFFICIENT_RESOURCES
                    || (e.code() == ErrorCode.QUEUE_QUOTA_EXCEEDED && (arrival.canWait() || stream != null))) {
                throw e;
            }
            return refuse(
                    arrival,
                    message,
                    from.with(arrival.destination(), Acknowledgment.forRefusal(e.code()), Texts.shown(e.getMessage())),
                    store);
        }
        enter(queue, message, store, stream, from);
        return new Landing.Taken();
    }

    private Caller user() {
        Caller user = context.office().callers().named(Border.USER, false);
        if (user.hasEnded() || user.isAdministrator()) {
            throw new MessageQueueException(
                    ErrorCode.ACCESS_DENIED,
                    "messages from MSMQ wait until there is a user " + Border.USER
                            + " who is no administrator: lanner user add " + Border.USER + " --no-password");
        }
        return user;
    }

    /** With the id that a reply means, and the address that only its stream's first message has named. */
    private Envelope adapt(Arrival arrival) {
        Properties told = Properties.decode(arrival.message().properties());
        ReturnSlip slip = ReturnSlip.in(told.original());
        Arrival.Stream stream = arrival.stream();
        String correlationId = told.correlationId().isEmpty()
                ? ""
                : aliases.resolve(MessageId.parse(told.correlationId())).toString();
        Properties properties = told.withCorrelation(correlationId)
                .withOriginal(
                        slip != null && stream != null && slip.address().isEmpty()
                                ? slip.to(receiptsOf(stream)).encode()
                                : told.original());
        return arrival.message()
                .with(arrival.message().terms(), arrival.message().sender(), properties.encode());
    }

    /** An outgoing queue can be made only while the transport runs, and the message may be received when it does not. */
    private void openWaysBack(Properties properties) {
        ReturnSlip slip = ReturnSlip.in(properties.original());
        for (String path : List.of(properties.administrationQueue(), slip == null ? "" : slip.queue())) {
            try {
                if (!path.isEmpty() && local.names().isForeign(path)) {
                    local.catalog().checkRoomForUsers();
                    forwarding.destinations.one(path);
                }
            } catch (MessageQueueException unusable) {
                // The acknowledgment will be a dead letter that says why.
            }
        }
    }

    private Queue destinationOf(String path, Caller user, Envelope message) {
        if (local.names().isForeign(path)) {
            throw new MessageQueueException(
                    ErrorCode.MACHINE_NOT_FOUND, "nothing is passed from one MSMQ machine to another");
        }
        forwarding.destinations.checkWay(user, path);
        Queue queue = forwarding.destinations.one(path);
        local.sending().checkLanding(user, message, queue);
        return queue;
    }

    private void enter(
            Queue queue,
            Envelope message,
            Function<Envelope, Long> store,
            Arrival.@Nullable Stream stream,
            Provenance from) {
        long nowMs = context.time().wallMs();
        if (queue.role != Queue.Role.OUTGOING) {
            local.fates().enter(queue, Heading.of(message), store.apply(message), marksOf(stream), from, nowMs, nowMs);
            return;
        }
        // Others may come between the messages of its transaction, so each goes on alone. From here on its fate is
        // Lanner's affair.
        int marks = stream == null ? 0 : Item.TRANSACTIONAL | Item.FIRST;
        Envelope onward = message.with(message.terms().withUsualCopies(), message.sender(), message.properties());
        long record = store.apply(onward);
        forwarding.send(queue, Heading.of(onward), record, marks, LookupIds.bandOfPriority(message.priority()), nowMs);
        if (message.terms().journal()) {
            local.fates().answerForeign(itemOf(onward, record, marks), from.with(queue.path(), null, ""));
        }
    }

    private static int marksOf(Arrival.@Nullable Stream stream) {
        return stream == null
                ? 0
                : Item.TRANSACTIONAL
                        | (stream.slot().first() ? Item.FIRST : 0)
                        | (stream.slot().last() ? 0 : Item.CONTINUED);
    }

    private Landing refuse(Arrival arrival, Envelope message, Provenance why, Function<Envelope, Long> store) {
        checkRoomFor(why);
        Item item = itemOf(message, store.apply(message), marksOf(arrival.stream()));
        // The sender of a stream is told of a refusal whether or not it has asked.
        boolean hasSlip = ReturnSlip.in(Properties.decode(message.properties()).original()) != null;
        local.fates().refuseForeign(hasSlip ? item.withFlags(item.flags() | Item.JOURNAL) : item, why);
        return new Landing.Refused(why.reason());
    }

    /** A negative acknowledgment has the body, and names the id and the destination. */
    private void keepReturn(Envelope nack, Properties its, Acknowledgment outcome, Function<Envelope, Long> store) {
        // Sending it again must not let that machine write to a queue that it may not.
        String destination = !its.responseQueue().isEmpty() && local.names().isForeign(its.responseQueue())
                ? its.responseQueue()
                : Border.RETURNS;
        Provenance why = Provenance.HERE.with(destination, outcome, Verdicts.reasonFor(outcome));
        checkRoomFor(why);
        Envelope message = new Envelope(
                its.correlationId().isEmpty() ? nack.id() : MessageId.parse(its.correlationId()),
                nack.sentMs(),
                nack.priority(),
                false,
                0,
                Terms.PLAIN,
                nack.sender(),
                nack.seal(),
                nack.bodyLength(),
                its.withCorrelation("").withQueues("", "").encode(),
                nack.inlineBody());
        local.fates().keep(itemOf(message, store.apply(message), 0), why);
    }

    private void checkRoomFor(Provenance note) {
        if (!context.state().notes().hasRoomFor(note, Caps.NOTE_CHARS)) {
            throw Caps.reached(
                    Caps.NOTE_CHARS,
                    "characters in different sources, destinations and reasons",
                    "clear the dead letters");
        }
    }

    private Item itemOf(Envelope message, long record, int marks) {
        return Heading.of(message)
                .toItem(
                        LookupIds.of(message.priority(), 0),
                        record,
                        context.time().wallMs(),
                        marks,
                        0,
                        Notes.NONE);
    }
}
