package io.lanner.benchmarks.load;

import static io.lanner.benchmarks.load.Trio.FAR;
import static io.lanner.benchmarks.load.Trio.MIDDLE;
import static io.lanner.benchmarks.load.Trio.NEAR;

import io.lanner.QueueManager;
import io.lanner.Sites;
import io.lanner.benchmarks.link.Endpoint;
import io.lanner.benchmarks.link.Link;
import io.lanner.benchmarks.load.Flow.Style;
import io.lanner.benchmarks.report.Fields;
import io.lanner.core.directory.RouteInfo;
import java.util.List;
import java.util.Optional;

/** W8 through a routing server. Each machine has a site of its own, and the cost of one link decides the path. */
final class Relaying {
    private static final int ROUNDS = 5;
    private static final List<String> STRAIGHT = List.of(NEAR, FAR);
    private static final List<String> RELAYED = List.of(NEAR, MIDDLE, FAR);

    private final Endpoint near;
    private final Endpoint far;
    private final Endpoint sender;
    private final Bodies bodies;
    private final int inFlight;
    private final Timing timing;

    Relaying(Endpoint near, Endpoint far, Bodies bodies, Fields request) {
        this.near = near;
        this.far = far;
        this.sender = near.with(Endpoint.Client.LANNER_FORWARDING);
        this.bodies = bodies;
        this.inFlight = request.whole("inFlight");
        this.timing = Timing.of(request);
    }

    /** The two paths take turns, since the host drifts. It ends with no link but those through the middle. */
    Fields compare() throws Exception {
        try (Trio trio = Trio.join(near, far)) {
            Sites sites = trio.far().directory().sites();
            for (String name : RELAYED) {
                sites.add(name);
                trio.far().machines().set(name, Optional.of(name), Optional.of(true), Optional.empty());
            }
            sites.link(NEAR, MIDDLE, 1);
            sites.link(MIDDLE, FAR, 1);

            double[] straight = new double[ROUNDS];
            double[] relayed = new double[ROUNDS];
            Timing warmUp = new Timing(4 * timing.warmMs(), 0);
            Timing turn = new Timing(timing.windowMs() / 3, timing.windowMs() / 3);
            runOn(trio, STRAIGHT, Style.PIPELINED, warmUp);
            runOn(trio, RELAYED, Style.PIPELINED, warmUp);
            for (int round = 0; round < ROUNDS; round++) {
                straight[round] = runOn(trio, STRAIGHT, Style.PIPELINED, turn).number("rate");
                relayed[round] = runOn(trio, RELAYED, Style.PIPELINED, turn).number("rate");
            }
            Fields figures = new Fields()
                    .withSamples("straight", straight)
                    .withSamples("relayed", relayed)
                    .with(
                            "straightUs",
                            runOn(trio, STRAIGHT, Style.PACED, timing).number("p50Us"))
                    .with("relayedUs", runOn(trio, RELAYED, Style.PACED, timing).number("p50Us"));
            sites.unlink(NEAR, FAR);
            Trio.await(
                    "the news",
                    () -> trio.near().directory().status().version()
                            == trio.far().directory().status().version());
            return figures;
        }
    }

    private Fields runOn(Trio trio, List<String> path, Style style, Timing length) throws Exception {
        trio.far().directory().sites().link(NEAR, FAR, path.equals(STRAIGHT) ? 1 : 3);
        Trio.await("the path " + path, () -> takes(trio.near(), path));
        Fields figures =
                new Flow(sender, far, style, bodies, new Rotation(1), inFlight).run(1, 1, new Meter(length, 0));
        if (!takes(trio.near(), path)) {
            throw new IllegalStateException("the messages left the path " + path);
        }
        return figures;
    }

    private static boolean takes(QueueManager near, List<String> path) {
        RouteInfo route = near.machines().route(FAR);
        return route.connected()
                && route.path().stream().map(RouteInfo.Hop::machine).toList().equals(path);
    }

    /** With the far machine down: from the first send until the middle one has copies of all. */
    Fields post(int messages) throws Exception {
        try (Link link = sender.open(Link.Mode.CONFIRMED);
                QueueManager here = QueueManager.connect(near.dataDirectory())) {
            long startNs = System.nanoTime();
            Backlog.fill(link, bodies.source(0), messages, inFlight);
            Trio.await(
                    "the copies",
                    () -> here.outgoing().list().stream()
                            .allMatch(queue -> queue.delay()
                                    .filter(delay -> delay.reason().contains("holds copies"))
                                    .isPresent()));
            return new Fields().with("postRate", messages * 1e9 / (System.nanoTime() - startNs));
        }
    }

    /** With the near machine down: from the far one's start until all of them have been received and checked. */
    static Fields collect(Endpoint far, Bodies bodies, int messages) throws Exception {
        try (Link link = far.open(Link.Mode.PLAIN)) {
            long startNs = System.nanoTime();
            long verified = Backlog.drain(link, bodies, messages);
            return new Fields().with("collectRate", verified * 1e9 / (System.nanoTime() - startNs));
        }
    }
}
