package io.lanner.engine;

import io.lanner.core.ManagerStatus;
import io.lanner.core.QueueOptions;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.EnterpriseRequest;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Three machines trade through random faults, and then every message is accounted for. The third may only send and be
 * restored or cloned, or only receive and be restored.
 */
final class FleetSimulation {
    private enum Third {
        PEER,
        RESTORED_SENDER,
        CLONED_SENDER,
        RESTORED_RECEIVER
    }

    private static final int ACTIONS = 60;
    private static final List<String> QUEUES = List.of("orders", "plain", "small");

    final Fleet fleet;
    Runnable afterSetUp = () -> {};
    private final Random random;
    private final Third third;
    private final Mishaps mishaps;
    private final Consignments model;
    private final Map<Site, Trader> traders = new LinkedHashMap<>();
    private final List<Site> destinations = new ArrayList<>();
    private final List<Site> readable = new ArrayList<>();
    private final Site odd;
    private @Nullable Map<String, ByteBuffer> backup;
    private Set<Consignments.Commit> doneAtBackup = Set.of();
    private boolean receiverWasRestored;
    private int largeBodiesLeft;

    FleetSimulation(long seed, Coverage coverage) {
        fleet = new Fleet(seed, SimulatedMachine.SMALL, coverage);
        random = fleet.random;
        mishaps = new Mishaps(fleet);
        model = new Consignments(coverage);
        third = Third.values()[(int) Math.floorMod(seed, 4L)];
        largeBodiesLeft = random.nextInt(100) == 0 ? 1 : 0;
        fleet.latencyNs = List.of(50_000L, 2_000_000L, 300_000_000L).get(random.nextInt(5) / 2);
        readable.addAll(List.of(fleet.add("hub"), fleet.add("shop")));
        odd = fleet.add("ship");
        if (third == Third.PEER) {
            readable.add(odd);
        }
        destinations.addAll(readable);
        if (third == Third.RESTORED_RECEIVER) {
            destinations.add(odd);
        }
        fleet.sites.get(1 + random.nextInt(2)).behindNat = random.nextBoolean();
    }

    void run() {
        setUp();
        afterSetUp.run();
        for (int action = 0; action < ACTIONS; action++) {
            act();
            mishaps.letTimePass();
        }
        heal();
        balance();
    }

    private void setUp() {
        Site hub = fleet.sites.get(0);
        for (Site site : fleet.sites) {
            site.start();
            if (!site.equals(hub)) {
                site.join(hub);
            }
        }
        for (Site site : destinations) {
            site.create("orders", QueueOptions.transactional())
                    .create("plain", QueueOptions.defaults())
                    .create("small", QueueOptions.defaults().withQuota(1500));
        }
        Site shop = fleet.sites.get(1);
        fleet.poll(
                () -> shop.call(new EnterpriseRequest.CheckDestination(odd.path("orders"), false))
                        instanceof Reply.Done,
                () -> "the roster to spread");
        for (Site site : fleet.sites) {
            if (!site.equals(odd) || third != Third.RESTORED_RECEIVER) {
                traders.put(site, new Trader(fleet, site, model));
            }
        }
    }

    private void act() {
        Trader trader = fleet.pick(List.copyOf(traders.values()));
        int dice = random.nextInt(100);
        if (dice < 50) {
            List<String> paths = new ArrayList<>();
            for (Site to : destinations) {
                if (!to.equals(trader.site)) {
                    QUEUES.forEach(queue -> paths.add(to.path(queue)));
                }
            }
            paths.add(fleet.pick(readable.stream()
                            .filter(to -> !to.equals(trader.site))
                            .toList())
                    .path("missing"));
            trader.send(paths, dice < 5 && largeBodiesLeft-- > 0);
        } else if (dice < 68 && readable.contains(trader.site)) {
            trader.receive(fleet.pick(readable).path(fleet.pick(QUEUES)));
        } else if (dice < 78) {
            mishaps.disturbNetwork();
        } else if (dice < 92) {
            mishaps.disturbMachine();
        } else if (third != Third.PEER) {
            copyOrRestore();
        }
    }

    private void copyOrRestore() {
        if (backup == null) {
            backup = odd.backup();
            doneAtBackup = model.commits.stream().filter(commit -> commit.done).collect(Collectors.toSet());
            return;
        }
        List<Consignments.Commit> own = model.commits.stream()
                .filter(commit -> commit.sender.site.equals(odd))
                .toList();
        if (third == Third.RESTORED_RECEIVER) {
            odd.restore(backup);
            receiverWasRestored = true;
        } else if (third == Third.RESTORED_SENDER) {
            own.forEach(commit -> commit.undone |= !doneAtBackup.contains(commit));
            traders.get(odd).quit();
            odd.restore(backup);
            traders.put(odd, new Trader(fleet, odd, model));
        } else if (fleet.sites.size() == 3) {
            fleet.coverage.count(Coverage.Event.CLONE);
            Site clone = fleet.add("clone");
            clone.restore(backup);
            traders.put(clone, new Trader(fleet, clone.start(), model));
        }
        own.forEach(commit -> commit.copied = true);
        if (!odd.machine.isUp()) {
            mishaps.start(odd);
        }
    }

    private void heal() {
        mishaps.end();
        fleet.runUntil(
                () -> traders.values().stream().allMatch(trader -> trader.isIdle() && !trader.isReceiving()),
                () -> "the traders' calls");
        traders.values().forEach(Trader::quit);
        if (fleet.sites.size() > 3) {
            Site clone = fleet.sites.get(3);
            clone.run(new EnterpriseRequest.ResetIdentity(clone.status().id(), ""))
                    .join(fleet.sites.get(0));
        }
    }

    private void balance() {
        for (Site site : destinations) {
            site.run(new Request.UpdateQueue("small", QueueOptions.defaults().withQuota(QueueOptions.NO_QUOTA)));
        }
        fleet.sites.forEach(Site::flush);
        for (Site site : destinations) {
            for (String queue : QUEUES) {
                fleet.poll(() -> site.info(queue).locked() == 0, () -> "loans from " + site.path(queue));
                for (Delivery delivery : site.take(queue)) {
                    model.onSeen(site.path(queue), delivery);
                    model.onReceived(delivery);
                }
            }
        }
        for (Site site : fleet.sites) {
            site.take("./deadletter$").forEach(letter -> model.onDeadLetter(letter, false));
            site.take("./xactdeadletter$").forEach(letter -> model.onDeadLetter(letter, true));
            ManagerStatus status = site.status();
            Ledger.require(status.messages() == 0 && status.bytes() == 0, () -> "drained, and yet " + status);
            Ledger.require(receiverWasRestored || status.stuckQueues() == 0, () -> "a false alarm: " + site.outgoing());
        }
        model.checkAllAccountedFor(this::isLossReported);
    }

    private boolean isLossReported(Site sender, String path) {
        if (!receiverWasRestored || !path.startsWith(odd.name())) {
            return false;
        }
        fleet.poll(() -> sender.outgoing(path).loss().isPresent(), () -> "a report of the loss at " + path);
        fleet.coverage.count(Coverage.Event.LOSS_REPORTED);
        return true;
    }
}
