package io.lanner.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.QueueOptions;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Selector;
import io.lanner.core.wire.Terms;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds searches by key against a plain list, with an index so small that it is always merging or being made afresh. */
class IndexTest {
    private record Entry(int id, int priority, String key, boolean express) {}

    private static final Comparator<Entry> QUEUE_ORDER =
            Comparator.comparingInt((Entry entry) -> -entry.priority()).thenComparingInt(Entry::id);

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void aSearchFindsTheFirstThatHasTheKeyThroughMovesAndRestarts(long seed) {
        Fleet fleet = new Fleet(seed, SimulatedMachine.SMALL, new Coverage());
        Site site = fleet.add("a").start().create("q", QueueOptions.defaults());
        Random random = fleet.random;
        Map<String, NavigableSet<Entry>> model =
                Map.of("q", new TreeSet<>(QUEUE_ORDER), "q;side", new TreeSet<>(QUEUE_ORDER));
        for (int step = 0; step < 4000; step++) {
            if (random.nextInt(10) < (step / 500 % 2 == 0 ? 7 : 1)) {
                Entry entry = new Entry(
                        ++fleet.lastId, random.nextInt(3), "key " + random.nextInt(40), random.nextInt(5) == 0);
                site.run(Samples.commit(List.of(Samples.send(
                        "q",
                        entry.id(),
                        entry.priority(),
                        entry.express(),
                        Terms.PLAIN,
                        Samples.properties("", entry.key()),
                        0))));
                model.get("q").add(entry);
            } else {
                search(site, model, random.nextInt(3) == 0 ? "q;side" : "q", fleet);
            }
            if (random.nextInt(200) == 0) {
                site.restart();
                // An express message may or may not have been stored.
                model.forEach((path, entries) -> entries.removeIf(entry -> entry.express()
                        && find(site, path, Request.Read.Mode.PEEK, new Selector.Id(Samples.id(entry.id())))
                                .deliveries()
                                .isEmpty()));
            }
        }
        model.forEach((path, entries) -> assertThat(site.drain(path))
                .isEqualTo(entries.stream().map(Entry::id).toList()));
    }

    private static void search(Site site, Map<String, NavigableSet<Entry>> model, String path, Fleet fleet) {
        int id = fleet.random.nextInt(fleet.lastId + 1);
        String key = "key " + fleet.random.nextInt(40);
        int way = fleet.random.nextInt(4);
        Selector selector = way == 0
                ? new Selector.Id(Samples.id(id))
                : way == 1 ? new Selector.UpTo(LookupIds.BEYOND) : new Selector.Correlated(key);
        List<Entry> expected = (way == 1 ? model.get(path).descendingSet() : model.get(path))
                .stream()
                        .filter(entry -> way == 0
                                ? entry.id() == id
                                : way == 1 || entry.key().equals(key))
                        .limit(1)
                        .toList();

        Reply.Messages found = find(site, path, Request.Read.Mode.RECEIVE, selector);

        assertThat(Samples.ids(found))
                .isEqualTo(expected.stream().map(Entry::id).toList());
        if (model.get(path).removeAll(expected)) {
            boolean moves = fleet.random.nextInt(3) == 0;
            site.run(Samples.commit(
                    moves
                            ? Samples.move(
                                    found.queue(), found.deliveries().get(0).lookupId(), path.equals("q") ? "side" : "")
                            : Samples.removals(found)));
            model.get(path.equals("q") ? "q;side" : "q").addAll(moves ? expected : List.of());
        }
    }

    @Test
    void aMessageWhoseKeyOnlyHasTheSameHashIsPassedOver() {
        Map<Integer, String> byHash = new HashMap<>();
        String lookalike = null;
        String key = "";
        for (int i = 0; lookalike == null; i++) {
            key = "order " + i;
            lookalike = byHash.put(new Selector.Correlated(key).hash(), key);
        }
        Site site = new Fleet(1).add("a").start().create("q", QueueOptions.defaults());
        site.run(Samples.commit(
                List.of(Samples.send("q", 1, 3, false, Terms.PLAIN, Samples.properties("", lookalike), 0))));
        assertThat(find(site, "q", Request.Read.Mode.RECEIVE, new Selector.Correlated(key))
                        .deliveries())
                .isEmpty();

        site.run(Samples.commit(List.of(Samples.send("q", 2, 3, false, Terms.PLAIN, Samples.properties("", key), 0))));

        assertThat(Samples.ids(find(site, "q", Request.Read.Mode.RECEIVE, new Selector.Correlated(key))))
                .containsExactly(2);
    }

    private static Reply.Messages find(Site site, String path, Request.Read.Mode mode, Selector selector) {
        return site.expect(Reply.Messages.class, new Request.Read(path, mode, selector, 1, 0, 0));
    }
}
