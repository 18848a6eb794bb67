package io.lanner.benchmarks.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.benchmarks.broker.Installation;
import io.lanner.benchmarks.link.Endpoint;
import io.lanner.benchmarks.link.Link;
import io.lanner.benchmarks.load.Flow.Style;
import io.lanner.benchmarks.report.Fields;
import io.lanner.benchmarks.wide.Interfaces;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;

/**
 * The client's JVM: {@code LoadMain CLIENT PORT DIRECTORY}. It answers each line of {@link Fields} on standard input
 * with one on standard output, and so stays warm from one workload to the next. It ends at the first failure.
 */
public final class LoadMain {
    /** Tells an answer from whatever else the JVM or a library prints. */
    public static final String ANSWER = "answer: ";

    private LoadMain() {}

    public static void main(String[] args) throws IOException {
        Endpoint endpoint = new Endpoint(Endpoint.Client.valueOf(args[0]), Integer.parseInt(args[1]), Path.of(args[2]));
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line; (line = requests.readLine()) != null; ) {
            try {
                System.out.println(ANSWER + run(endpoint, Fields.parse(line)));
            } catch (Exception | Error e) {
                e.printStackTrace(System.err);
                System.out.println(ANSWER + Fields.failure(e));
                Runtime.getRuntime().halt(1);
            }
        }
        Runtime.getRuntime().halt(0); // The peers' clients leave threads behind.
    }

    private static Fields run(Endpoint endpoint, Fields request) throws Exception {
        Bodies bodies = Bodies.of(request.text("size"));
        Timing timing = Timing.of(request);
        Meter meter = new Meter(timing, request.whole("brokerPid"));
        return switch (request.text("step").replaceFirst("^(amqp|replicas)", "")) {
            case "W1" -> flow(endpoint, Style.SYNCHRONOUS, bodies, request).run(1, 0, meter);
            case "W2" -> flow(endpoint, Style.SYNCHRONOUS, bodies, request).run(16, 4, meter);
            case "http" ->
                flow(endpoint.with(Endpoint.Client.LANNER_HTTP), endpoint, Style.SYNCHRONOUS, bodies, request)
                        .run(16, 4, meter);
            case "W3" -> flow(endpoint, Style.PIPELINED, bodies, request).run(1, 1, meter);
            case "W4" -> flow(endpoint, Style.TRANSACTIONS, bodies, request).run(1, 1, meter);
            case "W5" -> new Relay(endpoint, bodies, Link.Mode.TRANSACTED, false).run(1, meter);
            case "W5calls" -> new Relay(endpoint, bodies, Link.Mode.TRANSACTED, true).run(1, meter);
            case "W5x8" -> new Relay(endpoint, bodies, Link.Mode.TRANSACTED, false).run(8, meter);
            case "XA" -> new Relay(endpoint, bodies, Link.Mode.ONE_PHASE, true).run(1, meter);
            case "XA2" -> new Relay(endpoint, bodies, Link.Mode.TWO_PHASE, true).run(1, meter);
            case "XA2x8" -> new Relay(endpoint, bodies, Link.Mode.TWO_PHASE, true).run(8, meter);

            case "W6" -> flow(endpoint, Style.EXPRESS, bodies, request).run(1, 1, meter);
            case "W7" -> flow(endpoint, Style.PACED, bodies, request).run(1, 1, meter);
            case "W8" -> {
                Endpoint far = far(endpoint, request);
                yield flow(endpoint.forwardingTo(far), far, Style.PIPELINED, bodies, request)
                        .run(1, 1, meter);
            }
            case "security" -> new Security(endpoint, far(endpoint, request), bodies, request).run();
            case "relay" -> new Relaying(endpoint, far(endpoint, request), bodies, request).compare();
            case "post" ->
                new Relaying(endpoint, far(endpoint, request), bodies, request).post(request.whole("messages"));
            case "collect" -> Relaying.collect(far(endpoint, request), bodies, request.whole("messages"));
            case "publish" -> LookUps.publish(endpoint, far(endpoint, request), bodies, timing);
            case "lookUp" -> LookUps.run(endpoint, timing);
            case "bridge" -> Bridging.run(endpoint, bodies, request);
            case "mail" -> Mailing.run(endpoint, bodies);
            case "msmq" -> MsmqProtocols.run(endpoint, far(endpoint, request), bodies);
            case "first" -> FirstMessage.send(endpoint, bodies);
            case "fill" -> fill(endpoint, bodies, request);
            case "drain" -> drain(endpoint, bodies, request);
            case "depth" -> QueueDepth.run(endpoint.dataDirectory(), bodies, request.whole("messages"), timing);
            case "console" -> ConsolePages.run(endpoint, bodies, request.whole("messages"), timing);
            case "copies" -> Copies.run(endpoint.dataDirectory(), bodies, request.whole("messages"));
            case "features" -> Features.run(endpoint.dataDirectory(), bodies, request.whole("messages"));
            case "handlers" -> Handlers.run(endpoint.dataDirectory(), bodies, request.whole("messages"));
            case "interfacesEmbedded" -> Interfaces.embedded(endpoint.dataDirectory());
            case "interfaces" ->
                Interfaces.served(new Installation(Path.of(request.text("root")), Path.of("")), endpoint);
            case "formats" -> Formats.run();
            case "embedded" -> EmbeddedRounds.run(endpoint.dataDirectory(), bodies, timing);
            case "limits" -> new MachineLimits(endpoint.dataDirectory(), timing).run(bodies.meanBytes());
            default -> throw new IllegalArgumentException("no such step: " + request);
        };
    }

    private static Endpoint far(Endpoint near, Fields request) {
        return new Endpoint(
                near.client(),
                request.whole("farPort"),
                near.dataDirectory().resolveSibling("far").resolve("data"));
    }

    private static Flow flow(Endpoint endpoint, Style style, Bodies bodies, Fields request) {
        return flow(endpoint, endpoint, style, bodies, request);
    }

    private static Flow flow(Endpoint from, Endpoint to, Style style, Bodies bodies, Fields request) {
        return new Flow(from, to, style, bodies, new Rotation(request.whole("queues")), request.whole("inFlight"));
    }

    private static Fields fill(Endpoint endpoint, Bodies bodies, Fields request) throws Exception {
        int messages = request.whole("messages");
        try (Link link = endpoint.open(Link.Mode.CONFIRMED)) {
            long startNs = System.nanoTime();
            Backlog.fill(link, bodies.source(0), messages, request.whole("inFlight"));
            return new Fields().with("fillRate", messages * 1e9 / (System.nanoTime() - startNs));
        }
    }

    /** The backlog, and the first message after the restart. */
    private static Fields drain(Endpoint endpoint, Bodies bodies, Fields request) throws Exception {
        try (Link link = endpoint.open(Link.Mode.PLAIN)) {
            long startNs = System.nanoTime();
            long verified = Backlog.drain(link, bodies, request.whole("messages"), 1);
            return new Fields()
                    .with("drainRate", verified * 1e9 / (System.nanoTime() - startNs))
                    .with("verified", verified);
        }
    }
}
