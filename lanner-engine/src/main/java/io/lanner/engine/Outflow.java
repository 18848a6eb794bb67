package io.lanner.engine;

import io.lanner.core.Limits;
import io.lanner.core.OutgoingInfo;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Protocol;
import io.lanner.engine.link.Missive;
import io.lanner.engine.link.StreamFrame;
import io.lanner.engine.state.Change;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.Position;
import io.lanner.engine.state.StoredQueue;
import io.lanner.engine.state.TransferChange;
import io.lanner.store.Records;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Sends one band of an outgoing queue, stream by stream. A message stays in the queue until a receipt covers it, so
 * all that is kept here can be lost at any time.
 */
final class Outflow {
    private static final int FRAME_BYTES = 64 << 10;

    /** Each frame costs one signature, which is slow. */
    private static final int SIGNED_FRAME_BYTES = 256 << 10;

    private static final int FETCH_BYTES = 512 << 10;
    private static final long FIRST_REST_NS = 20_000_000;
    private static final long LONGEST_REST_NS = 2_000_000_000;

    private enum Phase {
        CLOSED,
        OPENING,
        OPEN,
        RESTING
    }

    final int band;
    final OutgoingQueue owner;
    Trail trail = new Trail();

    private final Local local;
    private final Context context;
    private final Records records;
    private final StoredQueue stored;
    private final Window window = new Window();

    private Phase phase = Phase.CLOSED;
    private @Nullable Carrier carrier;
    private int channel;

    /** Rises whenever a channel ends, so that a late read or timer can tell. */
    private int generation;

    private UUID stream = new UUID(0, 0);

    /**
     * On a new carrier the destination is asked about the streams that it had confirmed, newest first, until it knows one.
     * That shows what a restore has cost it. This counts those that it did not know.
     */
    private int unknownStreams;

    private boolean compared;

    /** The destination has said where this stream stands, so it has nothing of it past {@link #lastSent}. */
    private @Nullable UUID answeredStream;

    /** Its queue has left the destination, which has said its last on the first stream. */
    private boolean released;

    private long lastSent;

    /** A message that is sent again is not reported again. */
    long lastTraced;

    private boolean inTransaction;
    private int nextPart;

    /** The message whose parts that counts. Its destination may confirm it before they have all been sent again. */
    private long partsOf;

    private boolean reading;
    private long neededBytes;
    private long restNs = FIRST_REST_NS;
    private OutgoingInfo.@Nullable Delay delay;

    Outflow(Local local, OutgoingQueue owner, int band) {
        this.local = local;
        this.context = local.context();
        this.records = context.store().records();
        this.owner = owner;
        this.stored = owner.queue.stored;
        this.band = band;
    }

    /** The lower goes first. */
    int rank() {
        return band - Item.BANDS * owner.basePriority;
    }

    boolean isReading() {
        return reading;
    }

    /** Whether its destination has none of its messages, and will take none. */
    boolean isSettled() {
        Item head = after(0);
        return head == null || released || !stored.isInDoubt(head);
    }

    boolean hasPostedAll() {
        return after(trail.isBegun() ? lastSent : 0) == null;
    }

    void wake() {
        Carrier current = owner.carrier();
        if (current != null) {
            current.offerTurns(this);
        }
    }

    /** Forgets all about the destination. */
    void stop() {
        closeChannel();
        trail = trail.isBegun() ? new Trail() : trail;
        released = false;
        compared = false;
        unknownStreams = 0;
        neededBytes = 0;
        delay = null;
    }

    /** The next message then costs one more round trip, and the destination holds nothing meanwhile. */
    void closeIfIdle() {
        if (phase == Phase.OPEN && after(0) == null) {
            closeChannel();
        }
    }

    Optional<OutgoingInfo.Delay> delay(String address) {
        return Optional.ofNullable(delay)
                .map(known -> new OutgoingInfo.Delay(known.reason(), known.since(), address, known.nextAttempt()));
    }

    boolean mayHaveArrived(Item item) {
        return stored.isInDoubt(item)
                && (owner.route.mayBeInThePost(item)
                        || !(item.lookupId() > lastSent
                                && owner.route.streamOf(item).equals(answeredStream)));
    }

    /** For a message that has not been transferred. Its body may be on its way. */
    void beforeRemoving(Item item) {
        if (phase == Phase.OPEN && isLarge(item) && item.equals(after(lastSent))) {
            closeChannel();
        }
    }

    /** Sends at most one frame, and says whether it wants another turn at once. */
    boolean takeTurn() {
        Carrier current = owner.carrier();
        if (current != null && phase == Phase.CLOSED && current.isPost()) {
            openByPost(current);
        } else if (current != null && phase == Phase.CLOSED) {
            open(current);
        }
        return current != null && phase == Phase.OPEN && !reading && sendNext(current);
    }

    private void openByPost(Carrier current) {
        Item next = after(trail.isBegun() ? lastSent : 0);
        if (next != null) {
            lastSent = trail.isBegun() ? lastSent : 0;
            stream = owner.route.streamOf(next);
            trail.turnTo(stream, owner.route.receipted(band, stream));
            answeredStream = null;
            nextPart = 0;
            phase = Phase.OPEN;
            carrier = current;
            channel = current.open(this, stream, owner.pathThere(), 0);
        }
    }

    /** For a receipt that has come by post, and so may be old or out of turn. */
    void onLetter(Missive answer, StreamFrame.Receipt receipt) {
        Item head = after(0);
        if (head == null || !owner.route.streamOf(head).equals(answer.stream())) {
            return;
        }
        Position known = owner.route.receipted(band, answer.stream());
        Position taken = receipt.taken();
        boolean wentBack = answer.confirmed().equals(known) && taken.accepted() < known.accepted();
        if (wentBack || (taken.lookupId() > known.lookupId() && LookupIds.bandOf(taken.lookupId()) == band)) {
            new Settlement(local, owner, band, answer.stream(), receipt).apply();
            if (wentBack || taken.lookupId() > lastSent) {
                stop();
            }
        }
        if (answer.moved()) {
            release(answer.stream());
        }
        owner.onProgress();
        wake();
    }

    void onMoved(UUID closed) {
        rest("its queue is moving to another machine", 0);
        release(closed);
    }

    private void release(UUID closed) {
        Item head = after(0);
        released = head == null || owner.route.streamOf(head).equals(closed);
    }

    private void open(Carrier current) {
        released = false;
        List<TransferChange.Receipted> confirmed = owner.route.receipts(band);
        compared |= unknownStreams >= confirmed.size();
        Item head = after(0);
        if (!compared) {
            stream = confirmed.get(confirmed.size() - 1 - unknownStreams).stream();
        } else if (head != null) {
            stream = owner.route.streamOf(head);
        } else {
            return;
        }
        phase = Phase.OPENING;
        carrier = current;
        channel = current.open(this, stream, owner.pathThere(), neededBytes);
    }

    void onReceipt(StreamFrame.Receipt receipt) {
        long taken = receipt.taken().lookupId();
        if (taken != 0 && LookupIds.bandOf(taken) != band) {
            throw Decoder.garbled("a receipt is for another stream");
        }
        new Settlement(local, owner, band, stream, receipt).apply();
        if (!receipt.refusals().isEmpty()) {
            Objects.requireNonNull(carrier).confirm(channel, taken);
        }
        if (phase == Phase.OPENING) {
            resume(receipt);
        } else {
            recover();
        }
        window.forgetThrough(taken);
        owner.onProgress();
        wake();
    }

    private void recover() {
        window.grow();
        restNs = FIRST_REST_NS;
        neededBytes = 0;
        delay = null;
    }

    /** This and the next three are for a destination that gives no receipts. It cannot say where the stream stands, so all is sent again. */
    void onOpened() {
        phase = Phase.OPEN;
        compared = true;
        inTransaction = false;
        lastSent = 0;
        nextPart = 0;
        answeredStream = null;
        wake();
    }

    /** Its carrier may have removed messages that were in flight. */
    void onTaken() {
        if (!window.isEmpty()) {
            Item head = after(0);
            if (window.forgetThrough(head == null ? Long.MAX_VALUE : head.lookupId() - 1)) {
                recover();
            }
            wake();
        }
    }

    /** 0 if there is none. */
    long oldestInFlight() {
        Item head = window.isEmpty() ? null : after(0);
        return head == null ? 0 : head.lookupId();
    }

    void onBroken(String reason) {
        if (after(0) == null) {
            closeChannel();
        } else {
            rest(reason, 0);
        }
    }

    /** Goes on from whatever the destination still holds of an unfinished transaction, or body. */
    private void resume(StreamFrame.Receipt receipt) {
        if (!compared && receipt.taken().lookupId() == 0) {
            unknownStreams++;
            closeChannel();
            return;
        }
        phase = Phase.OPEN;
        compared = true;
        Item staged = stored.find(receipt.staged().lookupId());
        inTransaction = staged != null && receipt.staged().equals(StreamFrame.Stamp.of(staged));
        lastSent = inTransaction ? receipt.staged().lookupId() : receipt.taken().lookupId();
        answeredStream = stream;
        local.agenda().unpark(owner.queue, LookupIds.startOfBand(band), LookupIds.startOfBand(band + 1) - 1);
        Item next = after(lastSent);
        partsOf = next == null ? 0 : next.lookupId();
        nextPart = next != null && receipt.body().equals(StreamFrame.Stamp.of(next)) ? Math.max(0, receipt.parts()) : 0;
        closeIfIdle();
    }

    /** Tries again later, and asks first whether there is room for that many bytes. */
    void rest(String reason, long neededBytes) {
        closeChannel();
        phase = Phase.RESTING;
        this.neededBytes = neededBytes;
        window.shrink();
        Instant now = Instant.ofEpochMilli(context.time().wallMs());
        delay = new OutgoingInfo.Delay(
                reason, delay == null ? now : delay.since(), "", Optional.of(now.plusNanos(restNs)));
        int resting = generation;
        context.turns().after(restNs, () -> {
            if (generation == resting) {
                phase = Phase.CLOSED;
                wake();
            }
        });
        restNs = Math.min(LONGEST_REST_NS, 2 * restNs);
    }

    private boolean sendNext(Carrier current) {
        if (local.agenda().isBehind(owner.queue)) {
            return false; // The timers wake it.
        }
        boolean posts = current.isPost();
        Item head = after(posts ? lastSent : 0);
        if (head != null && !owner.route.streamOf(head).equals(stream)) {
            closeChannel();
            return true;
        }
        Item first = after(lastSent);
        if (first != null && first.lookupId() != partsOf) {
            partsOf = first.lookupId();
            nextPart = 0;
        }
        long end = head == null ? 0 : owner.route.endOfStream(head);
        if (first == null
                || first.lookupId() >= end
                || (band == Item.LAST_BAND && !owner.isClearForLastBand(posts))
                // A transaction gets its receipt at its end, so it cannot wait for one.
                || (!inTransaction && nextPart == 0 && window.isFull())) {
            return false;
        }
        int bodyBytes = isLarge(first) ? first.size() - records.contentBytes(first.record()) : 0;
        boolean partIsNext = (long) nextPart * Protocol.BODY_PART_BYTES < bodyBytes;
        if ((!partIsNext || nextPart == 0) && !records.isAtHand(first.record())) {
            fetch(current, first, end);
            return false;
        }
        if (partIsNext) {
            sendPart(current, first);
            return false;
        }
        int frameBytes = posts || first.has(Item.SIGNED) ? SIGNED_FRAME_BYTES : FRAME_BYTES;
        transfer(current, gather(first, end, (int) Math.min(frameBytes, window.sizeBytes()), true), end);
        return true;
    }

    private void transfer(Carrier current, List<Item> items, long end) {
        Item last = items.get(items.size() - 1);
        Item next = last.has(Item.CONTINUED) ? after(last.lookupId()) : null;
        inTransaction = next != null && next.lookupId() < end;
        if (last.has(Item.CONTINUED) && !inTransaction) {
            items.set(items.size() - 1, last.withFlags(Item.TRANSACTIONAL)); // Its successors were lost to damage.
        }
        if (!stored.isWithinHorizon(last.lookupId())) {
            context.journal().apply(new Change.HorizonExtended(owner.queue.number, last.lookupId()));
        }
        if (current.isPost() && !owner.route.mayBeInThePost(last)) {
            context.journal().apply(new TransferChange.Mailed(owner.queue.number, last.lookupId()));
        }
        current.transfer(channel, lastSent, items);
        lastSent = last.lookupId();
        nextPart = 0;
        if (current.isPost()) {
            trail.onPosted(last);
            owner.onProgress();
            return;
        }
        long bytes = 0;
        for (Item item : items) {
            bytes += item.size();
        }
        window.onSent(lastSent, bytes);
    }

    /** The first counts whatever its size. */
    private List<Item> gather(Item first, long end, int maxBytes, boolean atHandOnly) {
        List<Item> items = new ArrayList<>();
        long bytes = 0;
        Item item = first;
        do {
            items.add(item);
            bytes += item.size();
            item = after(item.lookupId());
        } while (item != null
                && item.lookupId() < end
                && items.size() < Inflow.MOST_PARCELS
                && bytes + item.size() <= maxBytes
                && (!atHandOnly || records.isAtHand(item.record())));
        return items;
    }

    private void fetch(Carrier current, Item first, long end) {
        reading = true;
        int asking = generation;
        records.fetch(
                gather(first, end, FETCH_BYTES, false).stream()
                        .map(Item::record)
                        .toList(),
                damage -> {
                    if (generation == asking) {
                        reading = false;
                        if (damage.isPresent()) {
                            rest(damage.get().toError().getMessage(), 0);
                        } else if (sendNext(current)) { // At once, before another queue's fetch can evict these.
                            wake();
                        }
                    }
                });
    }

    private void sendPart(Carrier current, Item item) {
        Bytes message =
                nextPart == 0 ? records.read(item.record(), new Encoder(256)).copy() : Bytes.EMPTY;
        reading = true;
        int asking = generation;
        records.fetchBodyPart(
                item.record(),
                nextPart,
                part -> {
                    if (generation == asking) {
                        reading = false;
                        part.ifPresent(bytes -> current.transferPart(channel, item, message, nextPart++, bytes));
                        wake();
                    }
                },
                damage -> {
                    if (generation == asking) {
                        rest(damage.toError().getMessage(), 0);
                    }
                });
    }

    private boolean isLarge(Item item) {
        return item.size() > Limits.INLINE_BODY_BYTES && records.hasBodyFile(item.record());
    }

    private @Nullable Item after(long lookupId) {
        return stored.nextInBand(band, lookupId);
    }

    private void closeChannel() {
        if (carrier != null) {
            carrier.close(channel);
        }
        carrier = null;
        phase = Phase.CLOSED;
        generation++;
        reading = false;
        window.forgetAll();
    }
}
