package io.lanner.engine;

import io.lanner.core.DeadLetter;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Properties;
import io.lanner.core.wire.Provenance;
import io.lanner.engine.access.Usage;
import io.lanner.engine.link.StreamFrame;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.Notes;
import io.lanner.engine.state.Position;
import io.lanner.engine.state.Refusal;
import io.lanner.engine.state.TransferChange;
import io.lanner.store.BodyWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Takes one stream into its queue. A transaction's messages are written ahead as they come, and enter the queue in the
 * same log entry that moves the stream's position past them.
 */
final class Inflow {
    static final int MOST_PARCELS = 4096;

    /** With a past, it has come back to a system queue, or moves with its queue. Its times are by this machine's clock. */
    private record Staged(long record, Heading heading, long committedMs, StreamFrame.@Nullable Past past) {}

    final UUID stream;
    final String path;
    final UUID sender;
    final Provenance from;
    final Terminus terminus;

    /** The machines that its latest frame has passed, in that order. */
    List<UUID> relays = List.of();

    @Nullable
    Link link;

    int channel;
    int absentTicks;

    private final Local local;
    private final Context context;
    private final Customs customs;
    private final KeyLoans keys;
    private final Forwarding forwarding;

    private final Staging staging = new Staging(new Usage());
    private final List<Staged> staged = new ArrayList<>();
    private Position position;

    /** When the latest message was committed, by this machine's clock. Delays on the way never put it back. */
    private long committedMs = Long.MIN_VALUE;

    /** The last message of the unfinished transaction, how many it has, and why it is refused. */
    private StreamFrame.Stamp reached = StreamFrame.Stamp.NONE;

    private int reachedCount;
    private @Nullable DeadLetter verdict;
    private @Nullable ArrivingBody body;

    Inflow(Local local, KeyLoans keys, Forwarding forwarding, UUID stream, Address address, UUID sender) {
        this.forwarding = forwarding;
        this.keys = keys;
        this.sender = sender;
        this.from = sender.equals(local.context().self())
                ? Provenance.HERE
                : Provenance.from(local.context().nameOf(sender));
        this.local = local;
        this.context = local.context();
        this.stream = stream;
        this.path = address.toString();
        this.terminus = new Terminus(local, forwarding.destinations, address, from);
        this.customs = new Customs(local, path, from);
        this.position = context.state().positions().of(stream);
    }

    Position position() {
        return position;
    }

    /** The last message that it has, perhaps of an unfinished transaction. */
    StreamFrame.Stamp reached() {
        return reachedCount > 0 ? reached : taken();
    }

    StreamFrame.Stamp taken() {
        return new StreamFrame.Stamp(position.lookupId(), position.stampMs());
    }

    /** Whether it is the next part of the body that is under way. */
    boolean awaits(StreamFrame.Part part) {
        return body != null && body.stamp.equals(part.of()) && body.parts() == part.index();
    }

    boolean holdsAnything() {
        return reachedCount > 0 || body != null;
    }

    StreamFrame.Receipt receipt() {
        return new StreamFrame.Receipt(
                channel,
                position,
                refusals(),
                reached,
                body == null ? StreamFrame.Stamp.NONE : body.stamp,
                body == null ? 0 : body.parts());
    }

    void checkRoomFor(long bytes) throws NoRoom {
        Queue target = terminus.find();
        try {
            if (target != null && bytes > 0) {
                local.admission().checkRoom(target, bytes);
            }
        } catch (MessageQueueException e) {
            throw new NoRoom(e.getMessage(), bytes);
        }
    }

    void confirm(long through) {
        long forgotten = refusals().stream()
                .mapToLong(Refusal::through)
                .filter(end -> end <= through)
                .max()
                .orElse(0);
        if (forgotten > position.forgotten()) {
            position = new Position(position.lookupId(), position.stampMs(), position.accepted(), forgotten);
            context.journal().apply(new TransferChange.Taken(stream, position));
        }
    }

    void takePart(StreamFrame.Part part, Customs.Proof proof, Connection connection) throws NoRoom {
        if (part.index() == 0) {
            terminus.findWayOnward();
            discardBody();
            keys.await(terminus.find(), Envelope.decode(part.message()));
            body = new ArrivingBody(local, customs, terminus.find(), part, proof);
            if (body.verdict() == null) {
                checkRoomFor(staging.bytes + body.length());
            }
        }
        if (body == null) {
            throw Decoder.garbled("a large body does not begin with its first part");
        }
        body.take(part, proof, connection);
    }

    void take(StreamFrame.Transfer transfer, Customs.Proof proof) throws NoRoom {
        if (transfer.previous() == position.lookupId()) {
            discardTransaction();
        } else if (reachedCount == 0 || transfer.previous() != reached.lookupId()) {
            throw Decoder.garbled("a stream does not go on from where it stands");
        }
        terminus.findWayOnward();
        List<Envelope> envelopes = check(transfer);
        Position before = position;
        long nowMs = context.time().wallMs();
        try {
            for (int i = 0; i < envelopes.size(); i++) {
                StreamFrame.Parcel parcel = transfer.parcels().get(i);
                committedMs = Math.min(
                        nowMs,
                        Math.max(
                                committedMs,
                                nowMs - (transfer.nowMs() - parcel.stamp().ms())));
                stage(parcel, envelopes.get(i), proof, transfer.nowMs(), nowMs);
                if (!parcel.has(Item.CONTINUED)) {
                    finishTransaction(parcel.has(Item.TRANSACTIONAL), nowMs);
                }
            }
        } finally {
            if (!position.equals(before)) {
                context.journal().apply(new TransferChange.Taken(stream, position));
            }
        }
    }

    private List<Envelope> check(StreamFrame.Transfer transfer) {
        // One log entry has to hold a whole transaction, and whatever else is in its last frame.
        if (transfer.parcels().size() > MOST_PARCELS) {
            throw Decoder.garbled("a frame has too many messages");
        }
        List<Envelope> envelopes = new ArrayList<>(transfer.parcels().size());
        long previous = transfer.previous();
        for (StreamFrame.Parcel parcel : transfer.parcels()) {
            Envelope envelope = Envelope.decode(parcel.message());
            Properties.check(envelope.properties());
            if (parcel.stamp().lookupId() <= previous) {
                throw Decoder.garbled("a stream's messages are out of order");
            }
            previous = parcel.stamp().lookupId();
            envelopes.add(envelope);
        }
        return envelopes;
    }

    private void stage(StreamFrame.Parcel parcel, Envelope sent, Customs.Proof proof, long theirMs, long nowMs)
            throws NoRoom {
        Limits.checkTransaction(reachedCount + 1);
        Queue target = terminus.find();
        boolean movesIn = parcel.past() != null && target != null && !terminus.isSystemQueue();
        if (movesIn && !customs.isHandingOver(target)) {
            throw new NoRoom(path + " is not expected to move here; run lanner queue move again", 0);
        } else if (!movesIn && target != null && customs.arrivalOf(target) != null) {
            throw new NoRoom(path + " is moving here, and the messages that it has come first", 0);
        }
        ArrivingBody large = sent.hasSeparateBody() ? body : null;
        if (verdict == null && large != null) {
            verdict = large.verdict();
        }
        if (verdict == null && parcel.has(StreamFrame.Parcel.TIMED) && parcel.past() == null) {
            verdict = customs.judgeAge(sent, parcel.stamp().ms(), theirMs);
        }
        if (verdict == null && !movesIn) {
            verdict = customs.judge(target, sent, large == null ? proof : proof.and(large.proofFor(parcel.message())));
        }
        if (verdict == null) {
            keys.await(target, sent);
        }
        Envelope changed = null;
        try {
            Seals.Opened opened = verdict == null ? customs.open(target, sent) : null;
            changed =
                    opened != null ? opened.message() : terminus.onward && verdict == null ? customs.adopt(sent) : null;
        } catch (MessageQueueException e) {
            verdict = customs.refuse(sent, e);
        }
        if (verdict == null && target != null) {
            Envelope envelope = changed == null ? sent : changed;
            Bytes encoded = changed == null ? parcel.message() : envelope.encode();
            StreamFrame.Past past = movesIn
                    ? Unpacking.seenFromHere(context, Objects.requireNonNull(parcel.past()), from, nowMs - theirMs)
                    : terminus.isSystemQueue() ? new StreamFrame.Past(noteOf(parcel), 0, 0) : null;
            try {
                Admission.checkQueue(target, movesIn ? 0 : staging.bytes + envelope.size());
                local.admission().stage(staging, 1, envelope.size());
            } catch (MessageQueueException e) {
                throw new NoRoom(e.getMessage(), staging.bytes + envelope.size());
            }
            BodyWriter writer = envelope.hasSeparateBody() ? takeBody(parcel, envelope) : null;
            staged.add(new Staged(
                    context.store().put(encoded, writer),
                    Heading.of(envelope),
                    movesIn ? parcel.stamp().ms() + nowMs - theirMs : committedMs,
                    past));
        }
        discardBody();
        reached = parcel.stamp();
        reachedCount++;
    }

    private Provenance noteOf(StreamFrame.Parcel parcel) {
        Provenance there = parcel.past() == null ? null : parcel.past().note();
        // If it could name a queue here, sending it again would let that machine write there under any name.
        if (there == null || !there.destination().startsWith("./")) {
            throw Decoder.garbled("a message comes back without the queue that it had reached");
        }
        return Provenance.HERE.with(from.qualify(there.destination()), there.outcome(), there.reason());
    }

    private BodyWriter takeBody(StreamFrame.Parcel parcel, Envelope envelope) throws NoRoom {
        ArrivingBody arrived = body;
        if (arrived == null || !arrived.stamp.equals(parcel.stamp())) {
            throw Decoder.garbled("a large message came without its body");
        }
        BodyWriter writer = arrived.finish(envelope.bodyLength());
        body = null;
        return writer;
    }

    private void finishTransaction(boolean transactional, long nowMs) throws NoRoom {
        int accepted = 0;
        if (verdict != null) {
            if (refusals().size() >= Caps.REFUSALS_PER_STREAM) {
                throw new NoRoom("many refusals wait to be confirmed", 0);
            }
            context.journal()
                    .apply(new TransferChange.Refused(
                            stream, new Refusal(position.lookupId(), reached.lookupId(), verdict)));
        } else {
            for (int i = 0; i < staged.size(); i++) {
                int marks =
                        Item.TRANSACTIONAL | (i == 0 ? Item.FIRST : 0) | (i + 1 < staged.size() ? Item.CONTINUED : 0);
                enter(staged.get(i), transactional ? marks : 0, nowMs);
            }
            accepted = staged.size();
            staged.clear();
        }
        position = new Position(reached.lookupId(), reached.ms(), position.accepted() + accepted, position.forgotten());
        discardTransaction();
    }

    private void enter(Staged message, int marks, long nowMs) {
        Heading heading = message.heading();
        StreamFrame.Past past = message.past();
        Queue target = terminus.lastFound();
        if (terminus.onward) {
            int band = LookupIds.bandOfPriority(marks == 0 ? heading.priority() : 0);
            forwarding.send(target, heading, message.record(), marks, band, message.committedMs());
        } else if (past == null) {
            Item item =
                    local.fates().enter(target, heading, message.record(), marks, from, message.committedMs(), nowMs);
            if (item.has(Item.TRACED)) {
                local.fates().trace(item, from, target.path(), sender, relays, context.self());
            }
        } else if (target.role == Queue.Role.ORDINARY) {
            Unpacking.enter(local, target, heading, message.record(), marks, message.committedMs(), past);
        } else {
            local.fates()
                    .keep(
                            heading.toItem(
                                    LookupIds.of(heading.priority(), 0), message.record(), nowMs, marks, 0, Notes.NONE),
                            past.note());
        }
    }

    void discard() {
        discardTransaction();
        discardBody();
    }

    private void discardTransaction() {
        for (Staged message : staged) {
            context.store().release(message.record());
        }
        staged.clear();
        local.admission().unstage(staging, staging.operations, staging.bytes);
        reached = StreamFrame.Stamp.NONE;
        reachedCount = 0;
        verdict = null;
    }

    private void discardBody() {
        if (body != null) {
            body.discard();
            body = null;
        }
    }

    private List<Refusal> refusals() {
        return context.state().positions().refusals(stream);
    }
}
