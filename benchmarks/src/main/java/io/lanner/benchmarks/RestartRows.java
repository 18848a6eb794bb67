package io.lanner.benchmarks;

import io.lanner.benchmarks.Bench.Rig;
import io.lanner.benchmarks.report.Fields;
import java.io.IOException;
import java.time.Duration;

/** W9 and W10: how soon a broker takes its first message, and how much memory it holds. */
final class RestartRows {
    static final String BACKLOG_BODY_BYTES = "256";

    private static final int LAUNCHES = 3;
    private static final Duration LAUNCH_LIMIT = Duration.ofMinutes(2);
    private static final int SLOWEST_MESSAGES_PER_SECOND = 10_000;

    /** Not to be shortened: RabbitMQ forgets a quorum queue if it is killed within a moment of making it. */
    private static final long SETTLE_MS = 3000;

    private final Options options;
    private final Rig rig;

    RestartRows(Options options, Rig rig) {
        this.options = options;
        this.rig = rig;
    }

    Fields fromEmpty() throws IOException, InterruptedException {
        // Not counted: it warms the client, and brings the broker's files into the page cache.
        launchToFirstMessageMs();
        double[] firstMs = new double[LAUNCHES];
        double[] idleMiB = new double[LAUNCHES];
        for (int i = 0; i < LAUNCHES; i++) {
            rig.server().kill();
            Scratch.delete(rig.server().endpoint().dataDirectory());
            firstMs[i] = launchToFirstMessageMs();
            idleMiB[i] = settledMiB();
        }
        return new Fields().withSamples("firstMs", firstMs).withSamples("idleMiB", idleMiB);
    }

    Fields withBacklog(int messages) throws IOException, InterruptedException {
        rig.server().start();
        Fields filled = rig.client().call(request("fill").with("messages", messages), limitFor(messages));
        double holdingMiB = settledMiB();
        rig.server().kill();
        return new Fields()
                .with("firstMs", launchToFirstMessageMs())
                .with("holdingMiB", holdingMiB)
                .with("restartedMiB", settledMiB())
                .with(filled)
                .with(rig.client().call(request("drain").with("messages", messages), limitFor(messages)));
    }

    static Duration limitFor(int messages) {
        return LAUNCH_LIMIT.plusSeconds(messages / SLOWEST_MESSAGES_PER_SECOND);
    }

    private double launchToFirstMessageMs() throws IOException, InterruptedException {
        rig.client().send(request("first"));
        long launchedAtMs = rig.server().launch();
        double millis = rig.client().await(LAUNCH_LIMIT).number("confirmedAtMs") - launchedAtMs;
        rig.server().awaitReady();
        return millis;
    }

    private double settledMiB() throws IOException, InterruptedException {
        Thread.sleep(SETTLE_MS);
        return rig.server().residentMiB();
    }

    private Fields request(String step) {
        return options.request(step).with("size", BACKLOG_BODY_BYTES);
    }
}
