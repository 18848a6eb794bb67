package io.lanner.engine.state;

import io.lanner.core.address.Address;
import io.lanner.engine.state.Listing.PublicQueue;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Public queues by id, label, category, machine and path. */
public final class PublicQueues {
    private record Path(UUID machine, String foldedName) {}

    private final NavigableMap<UUID, PublicQueue> byId = new TreeMap<>();

    /** Sorted by label and then id, which takes less memory than a set for each label. */
    private final NavigableSet<PublicQueue> byLabel =
            new TreeSet<>(Comparator.comparing(PublicQueue::label).thenComparing(PublicQueue::id));

    private final NavigableSet<PublicQueue> byCategory =
            new TreeSet<>(Comparator.comparing(PublicQueue::category).thenComparing(PublicQueue::id));

    private final Map<UUID, NavigableMap<UUID, PublicQueue>> byMachine = new HashMap<>();
    private final Map<Path, PublicQueue> byPath = new HashMap<>();

    public int size() {
        return byId.size();
    }

    public @Nullable PublicQueue withId(UUID id) {
        return byId.get(id);
    }

    /** The one that has that path, or else one that had it before it moved. */
    public @Nullable PublicQueue at(UUID machine, String name) {
        return byId.isEmpty() ? null : byPath.get(new Path(machine, Address.fold(name)));
    }

    /** Like the next three, it is sorted by id. With null it starts at the first. */
    public Iterable<PublicQueue> after(@Nullable UUID id) {
        return tail(byId, id);
    }

    public Collection<PublicQueue> on(UUID machine, @Nullable UUID after) {
        return tail(byMachine.getOrDefault(machine, Collections.emptyNavigableMap()), after);
    }

    public Iterable<PublicQueue> labelled(String label, @Nullable UUID after) {
        return range(byLabel, after, id -> new PublicQueue(id, id, List.of(), "", label, id, false, 0, 0, 0));
    }

    public Iterable<PublicQueue> ofCategory(UUID category, @Nullable UUID after) {
        return range(byCategory, after, id -> new PublicQueue(id, id, List.of(), "", "", category, false, 0, 0, 0));
    }

    private static Iterable<PublicQueue> range(
            NavigableSet<PublicQueue> index, @Nullable UUID after, Function<UUID, PublicQueue> bound) {
        UUID lowest = new UUID(Long.MIN_VALUE, Long.MIN_VALUE);
        UUID highest = new UUID(Long.MAX_VALUE, Long.MAX_VALUE);
        return index.subSet(bound.apply(after == null ? lowest : after), after == null, bound.apply(highest), true);
    }

    private static Collection<PublicQueue> tail(NavigableMap<UUID, PublicQueue> queues, @Nullable UUID after) {
        return (after == null ? queues : queues.tailMap(after, false)).values();
    }

    public void put(PublicQueue queue) {
        remove(queue.id());
        byId.put(queue.id(), queue);
        byLabel.add(queue);
        byCategory.add(queue);
        byMachine.computeIfAbsent(queue.machine(), machine -> new TreeMap<>()).put(queue.id(), queue);
        String name = Address.fold(queue.name());
        queue.homes().forEach(home -> byPath.putIfAbsent(new Path(home, name), queue));
        byPath.put(new Path(queue.machine(), name), queue);
    }

    public void clear() {
        List.copyOf(byId.keySet()).forEach(this::remove);
    }

    public void remove(UUID id) {
        PublicQueue queue = byId.remove(id);
        if (queue != null) {
            byLabel.remove(queue);
            byCategory.remove(queue);
            byMachine.computeIfPresent(
                    queue.machine(), (machine, its) -> its.remove(id) != null && its.isEmpty() ? null : its);
            String name = Address.fold(queue.name());
            queue.homes().forEach(home -> byPath.remove(new Path(home, name), queue));
            byPath.remove(new Path(queue.machine(), name), queue);
        }
    }
}
