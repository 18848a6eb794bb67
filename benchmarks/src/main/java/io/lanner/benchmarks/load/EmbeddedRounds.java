package io.lanner.benchmarks.load;

import io.lanner.benchmarks.link.LannerLink;
import io.lanner.benchmarks.link.Link;
import io.lanner.benchmarks.report.Fields;
import io.lanner.core.Limits;
import io.lanner.embedded.Embedded;
import java.nio.file.Path;

/** Pipelined durable sends to a queue manager in this JVM. Each round is drained and checked, which bounds the store. */
final class EmbeddedRounds {
    private static final long MAX_ROUND_BYTES = 2L << 30;
    private static final int CLOCK_EVERY = 1000;

    private final Link link;
    private final Bodies bodies;
    private final long roundNs;
    private Fields lastCpu = new Fields();
    private long verified;

    private EmbeddedRounds(Link link, Bodies bodies, Timing timing) {
        this.link = link;
        this.bodies = bodies;
        this.roundNs = timing.windowMs() * 1_000_000;
    }

    static Fields run(Path dataDirectory, Bodies bodies, Timing timing) throws Exception {
        try (Link link = new LannerLink(Embedded.open(dataDirectory), Link.Mode.CONFIRMED)) {
            link.prepareToSend(Backlog.QUEUE);
            EmbeddedRounds rounds = new EmbeddedRounds(link, bodies, timing);
            for (long endNs = System.nanoTime() + timing.warmMs() * 1_000_000; System.nanoTime() - endNs < 0; ) {
                rounds.mibPerSecond();
            }
            double[] rates = new double[Timing.WINDOWS];
            for (int i = 0; i < rates.length; i++) {
                rates[i] = rounds.mibPerSecond();
            }
            return new Fields()
                    .withSamples("bodyMiBs", rates)
                    .with(rounds.lastCpu)
                    .with("verified", rounds.verified);
        }
    }

    private double mibPerSecond() throws Exception {
        Bodies.Source source = bodies.source(0);
        SendWindow window = new SendWindow(link, Limits.PENDING_CALLS);
        CpuSample start = CpuSample.take(0);
        long bytes = 0;
        do {
            for (int i = 0; i < CLOCK_EVERY; i++) {
                byte[] body = source.next();
                bytes += body.length;
                window.send(Backlog.QUEUE, body);
            }
        } while (bytes < MAX_ROUND_BYTES && System.nanoTime() - start.nowNs() < roundNs);
        window.awaitConfirmations();
        double seconds = (System.nanoTime() - start.nowNs()) / 1e9;
        lastCpu = CpuSample.take(0).since(start);
        verified += Backlog.drain(link, bodies, source.count());
        return bytes / seconds / (1 << 20);
    }
}
