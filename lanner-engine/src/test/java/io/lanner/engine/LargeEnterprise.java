package io.lanner.engine;

import io.lanner.core.QueueOptions;
import io.lanner.core.directory.QueueCriteria;
import io.lanner.core.directory.SiteLink;
import io.lanner.core.wire.Amendment;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Reply;
import io.lanner.engine.link.DirectoryFrame;
import io.lanner.engine.link.Frame;
import io.lanner.engine.link.LinkFrame;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Many machines in a ring of sites, each with two routing servers, under three controllers. It checks that mail and changes get
 * everywhere, also with a site's routers down, and counts what they cost. Times are the simulation's, at 5 ms a link.
 */
final class LargeEnterprise {
    private final Fleet fleet;
    private final int machines;
    private final int sites;
    private final List<String> figures = new ArrayList<>();

    LargeEnterprise(int machines, int sites, Coverage coverage) {
        this.fleet = new Fleet(1, SimulatedMachine.SMALL, coverage);
        this.machines = machines;
        this.sites = sites;
    }

    /** Returns its figures, a line each. */
    List<String> run() {
        Site first = build();
        fleet.latencyNs = 5_000_000;
        fleet.sites.stream().filter(site -> !site.machine.isUp()).forEach(Site::start);
        awaitAgreement(first);
        fleet.runFor(Duration.ofMinutes(4)); // The links that were made for joining and publishing fall idle.
        measureRest(first);
        Site last = fleet.sites.get(machines - 1);
        measure(
                "a public queue is created",
                first,
                () -> last.create("./late", QueueOptions.defaults().withLabel("late")));
        Ledger.require(
                fleet.sites.stream()
                        .allMatch(site ->
                                site.find(QueueCriteria.any().withLabel("late")).size() == 1),
                () -> "a machine lacks the queue");
        measure(
                "a link's cost changes",
                first,
                () -> first.amend(new Amendment.LinkSites(new SiteLink("site-0", "site-1", 3))));
        exchangeMail("with all up");
        // They stand between the first two controllers' sites.
        List<Site> victims = List.of(fleet.sites.get(3), fleet.sites.get(3 + sites));
        victims.forEach(site -> site.machine.kill());
        exchangeMail("with both routers of a site down");
        return figures;
    }

    private Site build() {
        Site first = fleet.add("m0").start();
        first.invite();
        for (int i = 0; i < sites; i++) {
            first.run(new Amendment.SetSite("site-" + i, true));
        }
        for (int i = 0; i < sites; i++) {
            first.run(new Amendment.LinkSites(new SiteLink("site-" + i, "site-" + (i + 1) % sites, 1)));
            first.run(new Amendment.LinkSites(new SiteLink("site-" + i, "site-" + (i + 3) % sites, 4)));
        }
        for (int i = 0; i < machines; i++) {
            Site site = i == 0 ? first : fleet.add("m" + i).start().join(first);
            site.create("./inbox", QueueOptions.transactional().withLabel(site.name()));
            first.place(site, "site-" + i % sites, i < 2 * sites);
            if (i >= 3) {
                site.machine.kill(); // So that each does not have to hear of all who join after it, one by one.
            }
        }
        return first.amend(new Amendment.SetController("m1", true)).amend(new Amendment.SetController("m2", true));
    }

    private void awaitAgreement(Site first) {
        fleet.poll(() -> first.directory().publicQueues() >= machines, () -> "all to publish: " + first.directory());
        fleet.agree();
    }

    private void measureRest(Site first) {
        Map<Site, Integer> links = new HashMap<>();
        fleet.cables.stream().filter(cable -> !cable.isDead()).forEach(cable -> {
            links.merge(cable.dialler.site, 1, Integer::sum);
            links.merge(cable.listener.site, 1, Integer::sum);
        });
        int ofMember = fleet.sites.subList(2 * sites, machines).stream()
                .mapToInt(links::get)
                .max()
                .orElseThrow();
        int ofRouter = fleet.sites.subList(0, 2 * sites).stream()
                .mapToInt(links::get)
                .max()
                .orElseThrow();
        Ledger.require(ofMember == 2, () -> "a member keeps " + ofMember + " connections");
        long before = fleet.bytesCarried;
        fleet.runFor(Duration.ofMinutes(1));
        figures.add(String.format(
                Locale.ROOT,
                "%d machines in %d sites, as %s counts them: a member keeps %d connections and a router at most %d; at rest each machine sends %.1f bytes a second",
                first.directory().machines(),
                sites,
                first.name(),
                ofMember,
                ofRouter,
                (fleet.bytesCarried - before) / 60.0 / machines));
    }

    private void measure(String what, Site controller, Runnable change) {
        fleet.runFor(Duration.ofSeconds(2));
        long version = controller.directory().version();
        Map<Class<?>, Long> bytes = new HashMap<>();
        long[] lastNs = {fleet.nowNs};
        long startNs = fleet.nowNs;
        fleet.onCarried = carried -> {
            for (Decoder in = new Decoder(carried); in.hasMore(); ) {
                Bytes frame = in.getBytes();
                Frame decoded = Frame.decode(frame);
                bytes.merge(decoded.getClass(), frame.length() + 4L, Long::sum);
                lastNs[0] = decoded instanceof DirectoryFrame.Increments ? fleet.nowNs : lastNs[0];
            }
        };
        change.run();
        fleet.runFor(Duration.ofSeconds(3));
        fleet.onCarried = carried -> {};
        long now = controller.directory().version();
        Ledger.require(
                now != version
                        && fleet.sites.stream()
                                .allMatch(site -> site.directory().version() == now),
                () -> "not all have heard that " + what);
        bytes.remove(LinkFrame.Heartbeat.class);
        figures.add(String.format(
                Locale.ROOT,
                "%s: %d bytes a machine, and the last hears after %d ms",
                what,
                bytes.values().stream().mapToLong(Long::longValue).sum() / machines,
                (lastNs[0] - startNs) / 1_000_000));
    }

    /** Every member of a working site sends to one in another site, by label. */
    private void exchangeMail(String when) {
        List<Site> members = new ArrayList<>(IntStream.range(2 * sites, machines)
                .filter(i -> i % sites != 3)
                .mapToObj(fleet.sites::get)
                .toList());
        Collections.shuffle(members, fleet.random);
        Map<Site, List<Integer>> expected = new LinkedHashMap<>();
        for (int i = 0; i < members.size(); i++) {
            Site to = members.get((i + 1) % members.size());
            List<Integer> ids = Stream.generate(() -> ++fleet.lastId).limit(3).toList();
            expected.put(to, ids);
            members.get(i)
                    .client()
                    .submit(
                            Samples.transaction(ids.stream()
                                    .map(id -> Samples.send("Label:" + to.name(), id, 3, false, 100))
                                    .toList()),
                            reply -> Ledger.require(reply instanceof Reply.Done, reply::toString));
        }
        fleet.runFor(Duration.ofSeconds(10));
        members.forEach(Site::flush);
        expected.forEach((site, ids) ->
                Ledger.require(site.drain("./inbox").equals(ids), () -> site.name() + " lacks its mail " + when));
        int most = IntStream.range(0, members.size())
                .map(i -> members.get(i)
                                .route(members.get((i + 1) % members.size()))
                                .path()
                                .size()
                        - 2)
                .max()
                .orElseThrow();
        figures.add(members.size() + " transactions arrived once and in order " + when + ", through up to " + most
                + " relays");
    }
}
