package io.lanner.engine;

import io.lanner.engine.link.Motion;
import io.lanner.engine.state.Increment;
import io.lanner.engine.state.Listing.PublicQueue;
import io.lanner.engine.state.QueueDefinition;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/** Brings the directory into line with this machine's public queues, whenever a controller can be reached. */
final class Publisher implements LinkService {
    /** Every member checks a signature for each publication, so a burst of changes should share few. */
    private static final long GATHERING_NS = 100_000_000;

    private final Local local;
    private final Context context;
    private final Gazetteer gazetteer;
    private final Chore chore;
    private UUID publishedAs;
    private boolean wasMember;
    private int underWay;
    private boolean gathering;

    Publisher(Local local, Petitions petitions) {
        this.local = local;
        this.context = local.context();
        this.gazetteer = local.gazetteer();
        this.chore = new Chore(context, petitions);
        this.publishedAs = context.self();
    }

    int backlog() {
        return underWay
                + (int) gazetteer.unpublished.stream().filter(this::differs).count();
    }

    String failure() {
        return chore.failure();
    }

    @Override
    public void onRosterChanged() {
        if (!publishedAs.equals(context.self()) || wasMember != context.roster().hasJoined()) {
            if (!publishedAs.equals(context.self())) {
                gazetteer.own.clear();
            }
            publishedAs = context.self();
            wasMember = context.roster().hasJoined();
            compareAll();
        }
    }

    @Override
    public void onDirectoryChanged(Increment increment, boolean all) {
        if (all) {
            compareAll();
            return;
        }
        for (Increment.Stamped each : increment.listings()) {
            UUID id = each.listing() instanceof PublicQueue queue
                    ? queue.id()
                    : PublicQueue.idIn(each.listing().key());
            if (id != null
                    && (gazetteer.own.withId(id) != null
                            || (each.listing() instanceof PublicQueue queue && isHere(queue)))) {
                gazetteer.unpublished.add(id);
            }
        }
    }

    private void compareAll() {
        gazetteer.unpublished.clear();
        local.catalog().all().forEach(gazetteer::note);
        context.listings().queues().on(context.self(), null).forEach(queue -> gazetteer.unpublished.add(queue.id()));
    }

    @Override
    public void onUp(Link link, Peer peer) {
        if (context.listings().isController(peer.id)) {
            chore.hurry();
        }
    }

    @Override
    public boolean hasStep() {
        return !gazetteer.unpublished.isEmpty()
                && chore.isReady()
                && (!gathering || gazetteer.unpublished.size() >= 2 * QueueDrafts.PER_PUBLICATION);
    }

    @Override
    public void step() {
        if (!hasStep()) {
            return;
        }
        List<UUID> batch = gazetteer.unpublished.stream()
                .limit(QueueDrafts.PER_PUBLICATION)
                .toList();
        batch.forEach(this::giveWayToOriginal);
        List<UUID> ids = batch.stream().filter(this::differs).toList();
        batch.forEach(gazetteer.unpublished::remove);
        if (!ids.isEmpty()) {
            List<PublicQueue> queues = ids.stream()
                    .map(gazetteer.own::withId)
                    .filter(Objects::nonNull)
                    .toList();
            List<UUID> deleted =
                    ids.stream().filter(id -> gazetteer.own.withId(id) == null).toList();
            underWay = ids.size();
            gathering = true;
            context.turns().after(GATHERING_NS, () -> gathering = false);
            chore.submit(new Motion.Publish(context.directory().version(), queues, deleted), granted -> {
                underWay = 0;
                gazetteer.unpublished.addAll(ids); // To be compared again.
            });
        }
    }

    private boolean differs(UUID id) {
        PublicQueue own = gazetteer.own.withId(id);
        PublicQueue listed = context.listings().queues().withId(id);
        if (own == null) {
            return listed != null && isHere(listed) && gazetteer.arrivalOf(listed.name()) == null;
        }
        return isHere(own)
                && (listed == null || !own.at(own.machine(), listed.homes()).equals(listed));
    }

    /** A copy of a machine that has joined as a new one has the ids of the original's queues. */
    private void giveWayToOriginal(UUID id) {
        PublicQueue own = gazetteer.own.withId(id);
        PublicQueue listed = context.listings().queues().withId(id);
        Queue queue = own == null || !isHere(own) ? null : local.catalog().findByPath("./" + own.name());
        if (queue != null && listed != null && !isHere(listed) && context.liveMember(listed.machine()) != null) {
            QueueDefinition old = queue.definition();
            local.catalog()
                    .define(new QueueDefinition(
                            old.number(),
                            0,
                            old.path(),
                            context.newUuid(),
                            old.settings(),
                            old.createdMs(),
                            old.modifiedMs()));
        }
    }

    private boolean isHere(PublicQueue queue) {
        return queue.machine().equals(context.self());
    }
}
