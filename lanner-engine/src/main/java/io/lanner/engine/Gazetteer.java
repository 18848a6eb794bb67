package io.lanner.engine;

import io.lanner.core.QueueSettings;
import io.lanner.core.address.Address;
import io.lanner.core.address.Machine;
import io.lanner.core.directory.PublicQueueInfo;
import io.lanner.core.directory.QueueCriteria;
import io.lanner.engine.state.DirectoryChange.Move;
import io.lanner.engine.state.Listing.PublicQueue;
import io.lanner.engine.state.PublicQueues;
import io.lanner.engine.state.QueueDefinition;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Finds public queues without the network. This machine is the authority on its own, and the directory on all others. */
final class Gazetteer {
    private static final int PER_PAGE = 1000;

    /** This machine's, as it wants them listed. */
    final PublicQueues own = new PublicQueues();

    /** Those of them that may differ from their listings. */
    final Set<UUID> unpublished = new LinkedHashSet<>();

    private final Context context;

    Gazetteer(Context context) {
        this.context = context;
    }

    /** Says what has become of one of this machine's queues. */
    void note(Queue queue) {
        if (!queue.isPublic()) {
            return;
        }
        QueueDefinition definition = queue.definition();
        Move move = moveOf(queue.name());
        if (move != null && move.phase() == Move.Phase.SENDING) {
            own.put(move.queue());
        } else if (queue.deleted || (move != null && move.phase() == Move.Phase.ARRIVING)) {
            own.remove(definition.id());
        } else {
            own.put(listingOf(queue));
        }
        if (context.roster().hasJoined()) {
            unpublished.add(definition.id());
        }
    }

    PublicQueue listingOf(Queue queue) {
        QueueDefinition definition = queue.definition();
        QueueSettings settings = definition.settings();
        return new PublicQueue(
                definition.id(),
                context.self(),
                List.of(context.self()),
                queue.name(),
                settings.label(),
                settings.category(),
                settings.transactional(),
                settings.basePriority(),
                definition.createdMs(),
                definition.modifiedMs());
    }

    @Nullable
    Move moveOf(String name) {
        return context.state().moves().isEmpty()
                ? null
                : context.state().moves().get(Address.fold(name));
    }

    /** Null unless the queue of that name is moving here. */
    @Nullable
    Move arrivalOf(String name) {
        Move move = moveOf(name);
        return move != null && move.phase() == Move.Phase.ARRIVING ? move : null;
    }

    @Nullable
    PublicQueue withId(UUID id) {
        PublicQueue queue = own.withId(id);
        return queue != null ? queue : ifCurrent(listed().withId(id));
    }

    /** The one that has that path, or had it before it moved. */
    @Nullable
    PublicQueue at(UUID machine, String name) {
        PublicQueue queue = own.at(machine, name);
        if (queue != null) {
            return queue;
        }
        queue = listed().at(machine, name);
        return queue == null ? null : withId(queue.id());
    }

    /** Up to that many. */
    List<PublicQueue> labelled(String label, int most) {
        return merged(queues -> queues.labelled(label, null), queue -> true, most);
    }

    /** The next page, by id. */
    List<PublicQueueInfo> find(
            QueueCriteria criteria, @Nullable UUID machine, @Nullable UUID after, Predicate<PublicQueueInfo> visible) {
        Function<PublicQueues, Iterable<PublicQueue>> candidates =
                queues -> criteria.label().isPresent()
                        ? queues.labelled(criteria.label().get(), after)
                        : machine != null
                                ? queues.on(machine, after)
                                : criteria.category()
                                        .map(category -> queues.ofCategory(category, after))
                                        .orElseGet(() -> queues.after(after));
        Predicate<PublicQueue> fits = queue -> (machine == null || machine.equals(queue.machine()))
                && criteria.category().orElse(queue.category()).equals(queue.category())
                && criteria.created().contains(queue.createdMs())
                && criteria.modified().contains(queue.modifiedMs())
                && visible.test(describe(queue));
        return merged(candidates, fits, PER_PAGE).stream().map(this::describe).toList();
    }

    String pathOf(PublicQueue queue) {
        return pathOn(queue.machine(), queue.name()).toString();
    }

    Address.Named pathOn(UUID machine, String name) {
        return new Address.Named(new Machine(context.nameOf(machine), 0), false, name, null, false);
    }

    private List<PublicQueue> merged(
            Function<PublicQueues, Iterable<PublicQueue>> candidates, Predicate<PublicQueue> fits, int most) {
        // One that is on its way from here counts where the directory has it, until that has been told.
        Stream<PublicQueue> ours = stream(candidates.apply(own)).map(this::asListed);
        Stream<PublicQueue> theirs = stream(candidates.apply(listed()))
                .filter(queue -> own.withId(queue.id()) == null && ifCurrent(queue) != null);
        return Stream.concat(ours.filter(fits).limit(most), theirs.filter(fits).limit(most))
                .sorted(Comparator.comparing(PublicQueue::id))
                .limit(most)
                .toList();
    }

    private PublicQueue asListed(PublicQueue queue) {
        return queue.machine().equals(context.self()) ? queue : queue.at(context.self(), queue.homes());
    }

    private @Nullable PublicQueue ifCurrent(@Nullable PublicQueue listed) {
        return listed == null || listed.machine().equals(context.self()) || context.liveMember(listed.machine()) == null
                ? null
                : listed;
    }

    private PublicQueueInfo describe(PublicQueue queue) {
        return new PublicQueueInfo(
                context.nameOf(queue.machine()),
                queue.name(),
                queue.id(),
                queue.label(),
                queue.category(),
                queue.transactional(),
                queue.basePriority(),
                Instant.ofEpochMilli(queue.createdMs()),
                Instant.ofEpochMilli(queue.modifiedMs()));
    }

    private PublicQueues listed() {
        return context.listings().queues();
    }

    private static Stream<PublicQueue> stream(Iterable<PublicQueue> queues) {
        // A view of a sorted map would count its entries first.
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(queues.iterator(), Spliterator.ORDERED), false);
    }
}
