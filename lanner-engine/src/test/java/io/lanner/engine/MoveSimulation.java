package io.lanner.engine;

import io.lanner.core.QueueOptions;
import io.lanner.core.directory.QueueCriteria;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Protection;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Terms;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A public queue moves twice among three machines, through faults, while those and a fourth send to it by every kind of address. */
final class MoveSimulation {
    private static final int ACTIONS_PER_MOVE = 30;
    private static final Terms ENCRYPTED = MeddlingTest.terms(Protection.ENCRYPTED);

    final Fleet fleet;
    private final Random random;
    private final Mishaps mishaps;
    private final Map<Site, List<Integer>> sent = new LinkedHashMap<>();
    private final Map<Site, String> addresses = new HashMap<>();
    private final Map<Site, SimulatedClient> clients = new HashMap<>();
    private final List<Site> homes = new ArrayList<>();
    private Site home;

    MoveSimulation(long seed, Coverage coverage) {
        fleet = new Fleet(seed, SimulatedMachine.SMALL, coverage);
        random = fleet.random;
        mishaps = new Mishaps(fleet);
        fleet.latencyNs = fleet.pick(List.of(50_000L, 2_000_000L, 40_000_000L));
    }

    void run() {
        setUp();
        for (int move = 0; move < 2; move++) {
            Site target =
                    fleet.pick(homes.stream().filter(site -> !site.equals(home)).toList());
            IntStream.range(0, 6).forEach(i -> send());
            home.move("./orders", target);
            home = target;
            for (int action = 0; action < ACTIONS_PER_MOVE; action++) {
                act();
                mishaps.letTimePass();
            }
            mishaps.end();
            fleet.poll(
                    () -> fleet.sites.stream()
                            .allMatch(site -> site.find(QueueCriteria.any()).equals(List.of(home.name() + "/orders"))),
                    () -> "the move to " + home.name() + ": "
                            + fleet.sites.stream().map(Site::directory).toList());
            fleet.coverage.count(Coverage.Event.QUEUE_MOVED);
        }
        fleet.runUntil(() -> clients.values().stream().allMatch(client -> client.unanswered() == 0), () -> "the sends");
        fleet.sites.forEach(Site::flush);
        List<Integer> received = home.drain("./orders");
        sent.forEach((site, ids) -> {
            List<Integer> its = received.stream().filter(ids::contains).toList();
            Ledger.require(
                    its.equals(ids),
                    () -> site.name() + " sent " + ids + " to " + addresses.get(site) + ", and " + home.name() + " has "
                            + its);
        });
        fleet.sites.forEach(
                site -> Ledger.require(site.status().messages() == 0, () -> "something is left: " + site.status()));
    }

    private void setUp() {
        Site hub = fleet.add("hub").start();
        Stream.of("a", "b", "c")
                .forEach(name -> homes.add(fleet.add(name).start().join(hub)));
        home = homes.get(0).create("./orders", QueueOptions.transactional().withLabel("Orders"));
        fleet.agree();
        for (Site site : fleet.sites) {
            addresses.put(
                    site,
                    fleet.pick(List.of(
                            "a/orders", "Label:Orders", home.info("./orders").formatName())));
            clients.put(site, new SimulatedClient(site.machine));
            sent.put(site, new ArrayList<>());
        }
    }

    private void act() {
        int dice = random.nextInt(100);
        if (dice < 70) {
            send();
        } else if (dice < 82) {
            mishaps.disturbNetwork();
        } else if (dice < 95) {
            mishaps.disturbMachine();
        } else {
            fleet.runFor(Duration.ofSeconds(2));
        }
    }

    private void send() {
        Site site = fleet.pick(fleet.sites);
        List<Operation> sends = new ArrayList<>();
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            sent.get(site).add(++fleet.lastId);
            Terms terms = random.nextInt(8) == 0 ? ENCRYPTED : Terms.PLAIN;
            sends.add(
                    Samples.send(addresses.get(site), fleet.lastId, 3, false, terms, Bytes.EMPTY, random.nextInt(100)));
        }
        clients.get(site)
                .submit(
                        random.nextBoolean() ? Samples.transaction(sends) : Samples.commit(sends),
                        reply -> Ledger.require(
                                reply instanceof Reply.Done,
                                () -> "a send on " + site.name() + " was answered with " + reply));
    }
}
