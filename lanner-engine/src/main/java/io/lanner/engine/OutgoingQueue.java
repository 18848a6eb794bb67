package io.lanner.engine;

import io.lanner.core.Acknowledgment;
import io.lanner.core.OutgoingInfo;
import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import io.lanner.core.address.Relocation;
import io.lanner.core.wire.LookupIds;
import io.lanner.engine.link.Missive;
import io.lanner.engine.link.StreamFrame;
import io.lanner.engine.state.Item;
import io.lanner.engine.state.Notes;
import io.lanner.engine.state.Route;
import io.lanner.engine.state.TransferChange;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The messages that wait for one queue of another machine. Each band leaves through an {@link Outflow} of its own.
 *
 * <p>A transaction with several priorities has to arrive whole, and yet behind what went before in each of them. So it
 * goes in the last band, which waits for the others to empty, and so does all that follows until that band is empty.
 */
final class OutgoingQueue {
    final Queue queue;
    final Route route;

    /** That of its destination, if the directory lists one. */
    int basePriority;

    private final Local local;
    private final Context context;
    private final Peers peers;
    private final Outflow[] outflows = new Outflow[Item.BANDS];
    private final Address.@Nullable Named publicPath;
    private Machine machine;
    private String pathThere;
    private @Nullable Peer peer;
    private @Nullable Carrier carrier;
    private boolean viaGateway;
    private boolean hasOwnEra;
    private boolean used;
    private boolean usesLastBand;
    private long aimedMs;

    OutgoingQueue(Local local, Peers peers, Queue queue) {
        this.local = local;
        this.context = local.context();
        this.peers = peers;
        this.queue = queue;
        this.route = context.state().route(queue.number);
        this.aimedMs = context.time().wallMs();
        this.publicPath = Address.parse(queue.path()) instanceof Address.Named named
                        && !named.isPrivate()
                        && named.subqueue() == null
                ? named
                : null;
        this.machine = parseMachine();
        this.pathThere = parsePathThere();
        Arrays.setAll(outflows, band -> new Outflow(local, this, band));
        onProgress();
    }

    TransferChange.Steered steering() {
        return route.steering();
    }

    String destination() {
        return !steering().redirect().isEmpty()
                ? steering().redirect()
                : route.home().isEmpty() ? queue.path() : route.home();
    }

    /** Its own path, if that is a public queue's. */
    Address.@Nullable Named publicPath() {
        return publicPath;
    }

    @Nullable
    Peer peer() {
        return peer;
    }

    /** Whether its destination has moved to this machine. */
    boolean isLocal() {
        return peer != null && peer.id.equals(context.self());
    }

    boolean isInUse() {
        return queue.count() > 0 || queue.promises > 0;
    }

    /** Whether it could turn to another machine, and no message arrive on both. */
    boolean isSettled() {
        return Arrays.stream(outflows).allMatch(Outflow::isSettled);
    }

    /** Turns to where its queue has moved, if it is settled, and says whether it was. */
    boolean follow(String home) {
        if (!isSettled()) {
            return false;
        }
        turn(() -> context.journal().apply(new TransferChange.Followed(queue.number, home)));
        context.journal().commit();
        return true;
    }

    /** For a receipt that has come by post. Over a link, the destination says it again. */
    void onLetter(Missive answer, StreamFrame.Receipt receipt) {
        if ((carrier == null || carrier.isPost()) && answer.path().equals(pathThere)) {
            Arrays.stream(outflows).forEach(outflow -> outflow.onLetter(answer, receipt));
        }
    }

    /** What has to have arrived before that band's next letter. */
    List<Missive.Milestone> prerequisitesOf(Outflow outflow) {
        Stream<Outflow> before =
                outflow.band == Item.LAST_BAND ? Arrays.stream(outflows, 0, Item.LAST_BAND) : Stream.empty();
        return Stream.concat(
                        Stream.ofNullable(outflow.trail.earlier),
                        before.flatMap(other -> Stream.ofNullable(other.trail.latest)))
                .toList();
    }

    /** Its destination, as that machine writes it. */
    String pathThere() {
        return pathThere;
    }

    /** That of its destination. */
    Machine machine() {
        return machine;
    }

    Stream<Outflow> outflows() {
        return Arrays.stream(outflows);
    }

    /** Whether its destination is a URL, which no member's name can claim. */
    boolean isUrl() {
        return destination().startsWith(MachineNames.URL_PREFIX);
    }

    /** Whether its peer only passes its messages on, to an MSMQ machine. */
    void setViaGateway(boolean via) {
        if (via != viaGateway) {
            turn(() -> viaGateway = via);
        }
    }

    void closeIdleChannels() {
        for (Outflow outflow : outflows) {
            outflow.closeIfIdle();
        }
    }

    private String parsePathThere() {
        return viaGateway ? destination() : Relocation.asLocal(destination().replace(Moves.WAY, ""));
    }

    private Machine parseMachine() {
        return Objects.requireNonNull(MachineNames.machineOf(Address.parse(destination())));
    }

    boolean isFor(Peer other) {
        return other.equals(peer);
    }

    /** Null while nothing may leave. */
    @Nullable
    Carrier carrier() {
        return steering().paused() ? null : carrier;
    }

    void aim(@Nullable Peer peer, @Nullable Carrier carrier) {
        if (!Objects.equals(peer, this.peer) || !Objects.equals(carrier, this.carrier)) {
            restart(() -> {
                this.peer = peer;
                this.carrier = carrier;
            });
        }
        if (peer != null && queue.count() > 0) {
            peers.want(peer);
        }
    }

    void prepareForSends() {
        used = true;
        if (!hasOwnEra) {
            openEra();
        }
    }

    /** What is sent from now on goes in new streams. */
    void openEra() {
        long first = local.messages().lastCounter() + 1;
        long oldest = queue.heads().stream().mapToLong(Item::counter).min().orElse(first);
        UUID drawn = context.newUuid();
        // All of one run end alike, for the sake of their aliases.
        UUID id = new UUID(
                drawn.getMostSignificantBits(),
                (drawn.getLeastSignificantBits() & (-1L << Integer.SIZE))
                        | Integer.toUnsignedLong(local.messages().run));
        context.journal().apply(new TransferChange.EraOpened(queue.number, id, first, oldest));
        context.journal().commit();
        hasOwnEra = true;
    }

    /** A copy that was made while it ran shares its era with the original. */
    void disownEra() {
        hasOwnEra = false;
    }

    /** Whether it is empty, has no setting or report, and has had no message since that time or since it was last asked. */
    boolean hasLainIdleSince(long wallMs) {
        boolean wasUsed = used;
        used = false;
        TransferChange.Steered steering = steering();
        boolean steered = steering.paused()
                || (steering.expected() && !queue.foreign)
                || !steering.redirect().isEmpty()
                || steering.lost() > 0;
        return !wasUsed
                && !steered
                && queue.promises == 0
                && queue.count() == 0
                && queue.definition().createdMs() < wallMs
                && IntStream.range(0, Item.BANDS)
                        .boxed()
                        .flatMap(band -> route.receipts(band).stream())
                        .allMatch(receipt -> receipt.position().stampMs() < wallMs);
    }

    /** The function makes the item for a lookup id. */
    void add(int wantedBand, LongFunction<Item> item) {
        int band = usesLastBand ? Item.LAST_BAND : wantedBand;
        long lookupId = LookupIds.startOfBand(band) | local.messages().nextCounter();
        local.messages().add(queue, item.apply(lookupId));
        usesLastBand = band == Item.LAST_BAND;
        outflows[band].wake();
        if (peer != null) {
            peers.want(peer);
        }
    }

    /**
     * Ends a message whose time has run out, and says whether it could. One that its destination may have waits for that to
     * say so; so does the next of a transaction that has begun to leave, whose end the destination is waiting for.
     */
    boolean expire(Item item) {
        int band = LookupIds.bandOf(item.lookupId());
        Outflow outflow = outflows[band];
        Item before = queue.stored.floor(item.lookupId() - 1);
        Item sibling = before != null && before.has(Item.CONTINUED) && LookupIds.bandOf(before.lookupId()) == band
                ? before
                : null;
        if (outflow.mayHaveArrived(item) || (sibling != null && outflow.mayHaveArrived(sibling))) {
            return false;
        }
        outflow.beforeRemoving(item);
        if (sibling != null && !item.has(Item.CONTINUED)) {
            context.journal().apply(new TransferChange.TransactionEnded(queue.number, sibling.lookupId()));
        }
        if (item.note() == Notes.NONE) {
            local.fates().lose(queue, item, destination(), Acknowledgment.REACH_QUEUE_TIMEOUT, Customs.TOO_LATE);
        } else {
            local.fates()
                    .lose(
                            queue,
                            item,
                            pathThere,
                            Acknowledgment.RECEIVE_TIMEOUT,
                            "its time to be received ran out while its queue was moving");
        }
        onProgress();
        return true;
    }

    void wake() {
        for (Outflow outflow : outflows) {
            outflow.wake();
        }
    }

    /** Whether the bands before the last are empty; or by post, have all been posted. */
    boolean isClearForLastBand(boolean byPost) {
        if (byPost) {
            return Arrays.stream(outflows, 0, Item.LAST_BAND).allMatch(Outflow::hasPostedAll);
        }
        Item first = queue.stored.ceiling(0);
        return first == null || LookupIds.bandOf(first.lookupId()) == Item.LAST_BAND;
    }

    void onProgress() {
        usesLastBand = queue.stored.ceiling(LookupIds.startOfBand(Item.LAST_BAND)) != null;
        if (usesLastBand) {
            outflows[Item.LAST_BAND].wake();
        }
    }

    void setPaused(boolean paused, boolean lossWasSeen) {
        TransferChange.Steered old = steering();
        aimedMs = old.paused() == paused ? aimedMs : context.time().wallMs();
        TransferChange.Steered next =
                (lossWasSeen ? old.withLoss(0, 0, 0) : old).with(paused, old.expected(), old.redirect());
        restart(() -> context.journal().apply(next));
        if (!paused && peer != null) {
            peers.hurry(peer);
        }
    }

    void setExpected(boolean expected) {
        context.journal()
                .apply(steering().with(steering().paused(), expected, steering().redirect()));
    }

    void redirect(String destination) {
        boolean home = Address.fold(destination).equals(Address.fold(queue.path()));
        turn(() -> {
            context.journal()
                    .apply(steering().with(steering().paused(), steering().expected(), home ? "" : destination));
            context.journal().apply(new TransferChange.DoubtKept(queue.number));
        });
    }

    private void turn(Runnable change) {
        restart(() -> {
            change.run();
            machine = parseMachine();
            pathThere = parsePathThere();
            carrier = null;
        });
    }

    long purge() {
        long count = queue.count();
        restart(() -> local.purges().purge(queue, Purges.Cause.OUTGOING_PURGED, destination()));
        return count;
    }

    private void restart(Runnable change) {
        for (Outflow outflow : outflows) {
            outflow.stop();
        }
        change.run();
        wake();
    }

    OutgoingInfo info() {
        return new OutgoingReport(this, peers, aimedMs).info();
    }
}
