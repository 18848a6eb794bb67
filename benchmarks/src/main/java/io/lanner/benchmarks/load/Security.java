package io.lanner.benchmarks.load;

import io.lanner.benchmarks.link.Endpoint;
import io.lanner.benchmarks.link.Endpoint.Client;
import io.lanner.benchmarks.load.Flow.Style;
import io.lanner.benchmarks.report.Fields;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** What users, TLS, signing and encryption cost. Each takes turns with its plain twin, since a host drifts by more than they differ. */
final class Security {
    private static final int USER_ROUNDS = 9;
    private static final int OTHER_ROUNDS = 3;

    private interface Run {
        Fields by(Client client, Meter meter) throws Exception;
    }

    private final Endpoint near;
    private final Endpoint far;
    private final Bodies bodies;
    private final int inFlight;
    private final Timing turn;
    private final long warmMs;
    private final Fields figures = new Fields();

    Security(Endpoint near, Endpoint far, Bodies bodies, Fields request) {
        this.near = near;
        this.far = far;
        this.bodies = bodies;
        this.inFlight = request.whole("inFlight");
        Timing timing = Timing.of(request);
        this.warmMs = timing.warmMs();
        this.turn = new Timing(timing.windowMs() / 6, timing.windowMs() / 6);
    }

    Fields run() throws Exception {
        Run w3 = (client, meter) ->
                flow(near.with(client), near.with(client), Style.PIPELINED).run(1, 1, meter);
        Run w2 = (client, meter) ->
                flow(near.with(client), near.with(client), Style.SYNCHRONOUS).run(16, 4, meter);
        compare("W3", "rate", w3, USER_ROUNDS, Map.of("owner", Client.LANNER, "user", Client.LANNER_USER));
        compare("W2", "rate", w2, USER_ROUNDS, Map.of("owner", Client.LANNER, "user", Client.LANNER_USER));
        compare("W3", "rate", w3, OTHER_ROUNDS, Map.of("tls", Client.LANNER_TLS));
        compare("W2", "rate", w2, OTHER_ROUNDS, Map.of("tls", Client.LANNER_TLS));
        Endpoint sender = near.forwardingTo(far);
        compare(
                "W8",
                "rate",
                (client, meter) ->
                        flow(sender.with(client), far, Style.PIPELINED).run(1, 1, meter),
                OTHER_ROUNDS,
                Map.of(
                        "plain",
                        Client.LANNER_FORWARDING,
                        "signed",
                        Client.LANNER_SIGNING,
                        "encrypted",
                        Client.LANNER_ENCRYPTING,
                        "both",
                        Client.LANNER_SIGNING_AND_ENCRYPTING));
        compare(
                "Us",
                "p50Us",
                (client, meter) -> flow(sender.with(client), far, Style.PACED).run(1, 1, meter),
                OTHER_ROUNDS,
                Map.of(
                        "plain",
                        Client.LANNER_FORWARDING,
                        "signed",
                        Client.LANNER_SIGNING,
                        "encrypted",
                        Client.LANNER_ENCRYPTING));
        return figures;
    }

    private void compare(String suffix, String field, Run run, int rounds, Map<String, Client> clients)
            throws Exception {
        Map<String, double[]> samples = new TreeMap<>();
        for (Map.Entry<String, Client> each : new TreeMap<>(clients).entrySet()) {
            run.by(each.getValue(), new Meter(new Timing(2 * warmMs, 0), 0));
            samples.put(each.getKey(), new double[rounds]);
        }
        List<Map.Entry<String, double[]>> order = new ArrayList<>(samples.entrySet());
        for (int round = 0; round < rounds; round++) {
            for (Map.Entry<String, double[]> each : order) {
                each.getValue()[round] = run.by(Objects.requireNonNull(clients.get(each.getKey())), new Meter(turn, 0))
                        .number(field);
            }
            Collections.reverse(order);
        }
        samples.forEach((name, values) -> figures.withSamples(name + suffix, values));
    }

    private Flow flow(Endpoint from, Endpoint to, Style style) {
        return new Flow(from, to, style, bodies, new Rotation(1), inFlight);
    }
}
