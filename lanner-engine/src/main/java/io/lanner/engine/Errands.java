package io.lanner.engine;

import io.lanner.core.Acknowledgment;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Rights;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Properties;
import io.lanner.core.wire.Protection;
import io.lanner.core.wire.Provenance;
import io.lanner.core.wire.Sender;
import io.lanner.core.wire.Terms;
import io.lanner.engine.access.Caller;
import io.lanner.engine.foreign.ReturnSlip;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.Notes;
import io.lanner.store.Records;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/**
 * Sends acknowledgments and reports, and returns messages to their senders' machines. Each errand is a copy of its message in a queue
 * of the engine's own, and leaves that in the same log entry that carries it out. So each is done once, through crashes.
 */
final class Errands {
    private static final int PER_STEP = 1024;
    private static final int FETCH_BYTES = 1 << 20;

    private final Local local;
    private final Context context;
    private final Records records;
    private final Forwarding forwarding;
    private final Encoder scratch = new Encoder(256);
    private UUID incarnation = new UUID(0, 0);
    private int counter = Integer.MAX_VALUE;
    private boolean fetching;

    /** A record that no longer says whom to tell. Its errand is dropped, or it would hold up the rest. */
    private long damaged;

    private boolean diskWasFull;

    Errands(Local local, Forwarding forwarding) {
        this.local = local;
        this.context = local.context();
        this.records = context.store().records();
        this.forwarding = forwarding;
    }

    boolean hasWork() {
        return !fetching && !diskWasFull && local.catalog().hasErrands();
    }

    void tick() {
        diskWasFull = false;
    }

    void step() {
        for (int left = PER_STEP; left > 0 && hasWork() && !context.store().isCongested(); left--) {
            Queue errands = local.catalog().errands();
            Item item = Objects.requireNonNull(errands.nextFree(0));
            boolean returns = item.has(Item.RETURNING)
                    && !context.state().notes().of(item).isForeign();
            diskWasFull = !returns && !context.store().hasRoomForDuties();
            if (diskWasFull) {
                return;
            }
            if (returns) {
                sendBack(item);
            } else if (records.isAtHand(item.record())) {
                acknowledge(item);
            } else if (item.record() != damaged) {
                fetch(errands, item);
                return;
            }
            local.messages().remove(errands, item);
        }
    }

    /** It stays on this machine if its sender's is no longer a member. */
    private void sendBack(Item item) {
        Provenance note = context.state().notes().of(item);
        OutgoingQueue outgoing = forwarding.returnsTo(note.source(), Fates.homeOf(item, note));
        if (outgoing == null) {
            local.fates().keep(item, note);
            return;
        }
        long nowMs = context.time().wallMs();
        outgoing.add(
                LookupIds.bandOf(item.lookupId()),
                lookupId -> item.copy(lookupId, nowMs, item.note())
                        .withFlags(Item.RETURNING | (item.flags() & Item.TRANSACTIONAL)));
    }

    private void acknowledge(Item item) {
        Provenance note = context.state().notes().of(item);
        Envelope original = Envelope.decode(records.read(item.record(), scratch));
        if (note.outcome() == Acknowledgment.REPORT) {
            String path = Reports.queueFor(context, note);
            if (!path.isEmpty()) {
                post(
                        Reports.compose(context, nextId(), original.id(), note),
                        context.office().callers().owner(),
                        path,
                        Provenance.HERE);
            }
            return;
        }
        Properties properties = Properties.decode(original.properties());
        if (item.has(Item.RETURNING)) {
            sendFinalAcknowledgment(original.id(), properties, note);
            return;
        }
        Caller sender = local.sending().senderOf(original, note);
        Envelope answer = compose(
                original,
                properties,
                sender.vouchedFor(),
                Objects.requireNonNullElse(note.outcome(), Acknowledgment.OUTCOME_UNKNOWN),
                mayReplyTo(sender, note.destination()) ? note.destination() : "");
        post(answer, sender, properties.administrationQueue(), note);
    }

    /** MSMQ's sender keeps its own copy, so word is enough. */
    private void sendFinalAcknowledgment(MessageId id, Properties its, Provenance note) {
        ReturnSlip slip = ReturnSlip.in(its.original());
        if (slip != null) {
            Envelope answer = new Envelope(
                    nextId(),
                    context.time().wallMs(),
                    0,
                    false,
                    0,
                    Terms.reporting(
                            Objects.requireNonNullElse(note.outcome(), Acknowledgment.RECEIVE), Protection.NONE),
                    Sender.OWNER,
                    Bytes.EMPTY,
                    0,
                    Properties.NONE
                            .withCorrelation(id.toString())
                            .withOriginal(its.original())
                            .encode(),
                    Bytes.EMPTY);
            post(answer, context.office().callers().owner(), slip.queue(), note);
        }
    }

    /** One that cannot be sent becomes a dead letter. The address is as it was written where the note says. */
    private void post(Envelope answer, Caller sender, String address, Provenance note) {
        Heading heading = Heading.of(answer);
        String path = address;
        long nowMs = context.time().wallMs();
        Queue target;
        try {
            path = note.qualify(path);
            target = note.isForeign() ? forwarding.wayBack(sender, path) : forwarding.destinations.one(path);
            local.guard().require(sender, target, Rights.SEND);
            Sending.checkProtection(target, heading.terms().protection());
            Admission.checkQueue(target, heading.size());
        } catch (MessageQueueException e) {
            Provenance why = whyUnsent(path, e);
            if (!context.state().notes().hasRoomFor(why, Caps.NOTE_CHARS)) {
                why = why.with("", why.outcome(), "too many different addresses and reasons are kept to add these");
            }
            local.fates()
                    .keep(
                            heading.toItem(LookupIds.of(heading.priority(), 0), put(answer), nowMs, 0, 0, Notes.NONE),
                            why);
            return;
        }
        forwarding.send(target, heading, put(answer), 0, LookupIds.bandOfPriority(heading.priority()), nowMs);
    }

    /** Whoever answers an acknowledgment writes to its response queue, and only that queue's machine knows if the sender may. */
    private boolean mayReplyTo(Caller sender, String destination) {
        return sender.administers() || destination.startsWith("./");
    }

    private static Provenance whyUnsent(String path, MessageQueueException cause) {
        Acknowledgment outcome = Acknowledgment.forRefusal(cause.code());
        String reason = switch (outcome) {
            case QUEUE_EXCEED_MAXIMUM_SIZE -> "the administration queue was full";
            case BAD_DESTINATION_QUEUE -> "the administration queue, or its machine, is gone";
            default -> cause.getMessage();
        };
        return Provenance.HERE.with(path, outcome, reason);
    }

    private long put(Envelope message) {
        return context.store().put(message.encode(), null);
    }

    /**
     * It bears its message's sender, whose rights it has, and is signed if that was. A negative one carries the body, unless that
     * was encrypted or has a file of its own, or the disk is full.
     */
    private Envelope compose(
            Envelope original, Properties its, Sender sender, Acknowledgment outcome, String destination) {
        Protection protection = original.terms().protection();
        boolean withBody = !outcome.isPositive()
                && !protection.encrypts()
                && !original.hasSeparateBody()
                && !context.store().isFull();
        Bytes body = withBody ? original.inlineBody() : Bytes.EMPTY;
        String id = original.id().toString();
        Bytes properties;
        try {
            properties = new Properties(
                            its.label(),
                            withBody ? its.contentType() : "",
                            id,
                            destination,
                            "",
                            its.appSpecific(),
                            withBody ? its.bodyType() : 0,
                            its.extension(),
                            Map.of(),
                            Bytes.EMPTY)
                    .encode();
        } catch (MessageQueueException noRoomForAll) {
            properties = new Properties(
                            its.label(),
                            "",
                            id,
                            destination,
                            "",
                            its.appSpecific(),
                            0,
                            Bytes.EMPTY,
                            Map.of(),
                            Bytes.EMPTY)
                    .encode();
        }
        return new Envelope(
                nextId(),
                context.time().wallMs(),
                original.priority(),
                false,
                0,
                Terms.reporting(outcome, Protection.of(protection.signs(), false)),
                sender,
                Bytes.EMPTY,
                body.length(),
                properties,
                body);
    }

    private MessageId nextId() {
        if (counter == Integer.MAX_VALUE) {
            incarnation = context.newUuid();
            counter = 0;
        }
        return new MessageId(incarnation, ++counter);
    }

    private void fetch(Queue errands, Item first) {
        fetching = true;
        records.fetch(
                errands.freeFrom(first, PER_STEP, FETCH_BYTES).stream()
                        .map(Item::record)
                        .toList(),
                damage -> {
                    fetching = false;
                    damaged = damage.isPresent() ? first.record() : 0;
                });
    }
}
