package io.lanner.engine;

import io.lanner.core.QueueOptions;
import io.lanner.core.directory.QueueCriteria;
import io.lanner.core.directory.RouteInfo;
import io.lanner.core.directory.SiteLink;
import io.lanner.core.wire.Amendment;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.DirectoryReply;
import io.lanner.core.wire.DirectoryRequest;
import io.lanner.core.wire.Request;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Three machines trade across the {@link World} while links are cut and repriced, machines stay away, controllers die and a relay
 * loses its disk. Then every message is accounted for, and all have one directory.
 */
final class EnterpriseSimulation {
    private static final int ACTIONS = 70;
    private static final List<String> QUEUES = List.of("orders", "plain", "small");

    final Fleet fleet;
    private final Random random;
    private final Mishaps mishaps;
    private final Consignments model;
    private final List<Trader> traders = new ArrayList<>();
    private final Map<Site, String> lastPaths = new HashMap<>();
    private World world;
    private Map<String, ByteBuffer> bareRelay;
    private int largeBodiesLeft;

    EnterpriseSimulation(long seed, Coverage coverage) {
        fleet = new Fleet(seed, SimulatedMachine.SMALL, coverage);
        random = fleet.random;
        mishaps = new Mishaps(fleet);
        model = new Consignments(coverage);
        largeBodiesLeft = random.nextInt(25) == 0 ? 1 : 0;
        fleet.latencyNs = fleet.pick(List.of(50_000L, 2_000_000L, 40_000_000L));
    }

    void run() {
        setUp();
        for (int action = 0; action < ACTIONS; action++) {
            act();
            mishaps.letTimePass();
            observe();
        }
        mishaps.end();
        fleet.mendAll();
        fleet.runUntil(
                () -> traders.stream().allMatch(trader -> trader.isIdle() && !trader.isReceiving()),
                () -> "the traders' calls");
        traders.forEach(Trader::quit);
        balance();
    }

    private void setUp() {
        world = new World(fleet);
        List<Site> ends = List.of(
                world.member("till", world.ny),
                world.member("store", world.munich),
                random.nextBoolean() ? world.paris : world.member("shop", world.munich));
        for (Site end : ends) {
            end.create("orders", QueueOptions.transactional())
                    .create("plain", QueueOptions.defaults())
                    .create("small", QueueOptions.defaults().withQuota(1500));
            end.behindNat = !world.routers().contains(end) && random.nextBoolean();
        }
        world.ny.amend(new Amendment.SetController("paris", true)).amend(new Amendment.SetController("munich", true));
        world.settle();
        bareRelay = world.london.backup();
        ends.forEach(end -> traders.add(new Trader(fleet, end, model)));
    }

    private void act() {
        Trader trader = fleet.pick(traders);
        int dice = random.nextInt(100);
        if (dice < 48) {
            List<String> paths = traders.stream()
                    .filter(other -> !other.equals(trader))
                    .flatMap(other ->
                            Stream.concat(QUEUES.stream(), Stream.of("missing")).map(other.site::path))
                    .toList();
            trader.send(paths, dice < 5 && largeBodiesLeft-- > 0);
        } else if (dice < 58) {
            trader.receive(fleet.pick(traders).site.path(fleet.pick(QUEUES)));
        } else if (dice < 64) {
            mishaps.disturbNetwork();
        } else if (dice < 72) {
            mishaps.disturbMachine();
        } else if (dice < 80) {
            Site one = fleet.pick(world.routers());
            fleet.setSevered(
                    one,
                    fleet.pick(world.routers().stream()
                            .filter(other -> !other.equals(one))
                            .toList()),
                    random.nextBoolean());
        } else if (dice < 92) {
            takeTurns(trader.site);
        } else if (dice < 95) {
            fleet.coverage.count(Coverage.Event.RELAY_WIPED);
            world.london.restore(bareRelay);
            mishaps.start(world.london);
        } else {
            changeDirectory();
        }
    }

    /** One goes away, or comes back, for long enough that letters move. */
    private void takeTurns(Site site) {
        if (site.machine.isUp()) {
            site.machine.kill();
        } else {
            mishaps.start(site);
        }
        fleet.runFor(Duration.ofSeconds(random.nextInt(8)));
    }

    private void changeDirectory() {
        Site controller = fleet.pick(List.of(world.ny, world.paris, world.munich));
        Request request = random.nextBoolean()
                ? new Amendment.LinkSites(
                        new SiteLink("ny", fleet.pick(List.of("london", "paris", "munich")), 1 + random.nextInt(6)))
                : new Request.CreateQueue("./public-" + random.nextInt(4), QueueOptions.defaults(), true);
        controller.client().submit(request, reply -> {});
    }

    private void observe() {
        Site from = traders.get(0).site;
        Site to = traders.get(1).site;
        if (from.machine.isUp()) {
            from.client().submit(new DirectoryRequest.ShowRoute(to.name()), reply -> {
                RouteInfo route = ((DirectoryReply.Route) reply).route();
                if (route.connected() && route.path().size() > 2) {
                    String before = lastPaths.put(from, route.path().toString());
                    fleet.coverage.count(
                            before == null || before.equals(lastPaths.get(from))
                                    ? Coverage.Event.RELAYED
                                    : Coverage.Event.REROUTED);
                } else if (route.reasons().stream().anyMatch(reason -> reason.contains("holds copies"))) {
                    fleet.coverage.count(Coverage.Event.HELD_BY_RELAY);
                }
            });
        }
    }

    private void balance() {
        List<Site> ends = traders.stream().map(trader -> trader.site).toList();
        ends.forEach(end ->
                end.run(new Request.UpdateQueue("small", QueueOptions.defaults().withQuota(QueueOptions.NO_QUOTA))));
        ends.forEach(Site::flush);
        for (Site end : ends) {
            for (String queue : QUEUES) {
                fleet.poll(() -> end.info(queue).locked() == 0, () -> "loans from " + end.path(queue));
                for (Delivery delivery : end.take(queue)) {
                    model.onSeen(end.path(queue), delivery);
                    model.onReceived(delivery);
                }
            }
            end.take("./deadletter$").forEach(letter -> model.onDeadLetter(letter, false));
            end.take("./xactdeadletter$").forEach(letter -> model.onDeadLetter(letter, true));
        }
        model.checkAllAccountedFor((sender, path) -> false);
        fleet.agree();
        for (Site site : fleet.sites) {
            fleet.poll(() -> site.status().messages() == 0, () -> "the letters to leave " + site.status());
            Ledger.require(site.status().stuckQueues() == 0, () -> "a false alarm: " + site.outgoing());
            Ledger.require(
                    site.find(QueueCriteria.any()).equals(world.ny.find(QueueCriteria.any())),
                    () -> site.name() + " lists other queues");
        }
    }
}
