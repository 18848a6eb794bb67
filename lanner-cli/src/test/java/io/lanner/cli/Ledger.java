package io.lanner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What clients were told about messages, each known by its body, to hold against what is left. Thread-safe. */
final class Ledger {
    private final List<List<String>> commits = new ArrayList<>();
    private final Set<String> acknowledged = new HashSet<>();
    private final Set<String> delivered = new HashSet<>();
    private final Set<String> perhapsRemoved = new HashSet<>();
    private final Set<String> removed = new HashSet<>();
    private final Set<String> moved = new HashSet<>();
    private final Set<String> cameBack = new HashSet<>();

    /** New bodies, which are to be sent all or none. */
    synchronized List<String> draft(String sender, int count) {
        List<String> bodies = Stream.iterate(0, i -> i + 1)
                .limit(count)
                .map(i -> sender + " " + commits.size() + "." + i)
                .toList();
        commits.add(bodies);
        return bodies;
    }

    synchronized void onAcknowledged(List<String> bodies) {
        acknowledged.addAll(bodies);
    }

    /** A delivery shows that the message is there, whatever became of an earlier try to remove it. */
    synchronized void onDelivered(String body) {
        delivered.add(body);
        perhapsRemoved.remove(body);
        if (removed.contains(body)) {
            cameBack.add(body);
        }
    }

    synchronized void beforeRemoval(String body) {
        perhapsRemoved.add(body);
    }

    synchronized void onRemoved(List<String> bodies) {
        removed.addAll(bodies);
    }

    /** A move is a receive and a send in one transaction, so even one that was cut off may lose nothing. */
    synchronized void onMoved(List<String> bodies) {
        removed.addAll(bodies);
        moved.addAll(bodies);
    }

    synchronized void check(List<String> inSource, List<String> inTarget) {
        List<String> left = Stream.concat(inSource.stream(), inTarget.stream()).toList();
        Set<String> known = union(left, delivered);
        Set<String> once = new HashSet<>();

        assertThat(without(union(acknowledged, delivered), union(left, perhapsRemoved)))
                .as("acknowledged, and lost")
                .isEmpty();
        assertThat(without(moved, new HashSet<>(inTarget)))
                .as("moved, and lost")
                .isEmpty();
        assertThat(union(cameBack, inSource.stream().filter(removed::contains).toList()))
                .as("removed, and back")
                .isEmpty();
        assertThat(left.stream().filter(body -> !once.add(body)))
                .as("there twice")
                .isEmpty();
        assertThat(commits.stream().filter(all -> all.stream().anyMatch(known::contains) && !known.containsAll(all)))
                .as("sent in part")
                .isEmpty();
    }

    private static Set<String> union(Collection<String> some, Collection<String> others) {
        Set<String> all = new HashSet<>(some);
        all.addAll(others);
        return all;
    }

    private static List<String> without(Set<String> all, Set<String> others) {
        return all.stream().filter(body -> !others.contains(body)).toList();
    }
}
