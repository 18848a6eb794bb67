package io.lanner.benchmarks;

import io.lanner.benchmarks.Bench.Rig;
import io.lanner.benchmarks.broker.Broker;
import io.lanner.benchmarks.broker.Lanner;
import io.lanner.benchmarks.broker.Server;
import io.lanner.benchmarks.broker.WithSettings;
import io.lanner.benchmarks.link.Endpoint;
import io.lanner.benchmarks.report.Fields;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** The rows in which Lanner exchanges messages with something that is, or stands for, another product. */
final class PartnerRows {
    private static final Duration LIMIT = Duration.ofMinutes(10);

    private PartnerRows() {}

    static Broker asMsmq(Lanner lanner, String name, int port, String other, int otherPort) throws IOException {
        String srmpPort = Integer.toString(Broker.freePort());
        return new WithSettings(
                lanner,
                Map.of(
                        "LANNER_NAME",
                        name,
                        "LANNER_MSMQ_PORT",
                        Integer.toString(port),
                        "LANNER_MSMQ_PEERS",
                        other + "=" + Endpoint.HOST + ":" + otherPort,
                        "LANNER_SRMP_PORT",
                        srmpPort,
                        "LANNER_SRMP_URL",
                        "http://" + Endpoint.HOST + ":" + srmpPort));
    }

    static Fields beside(Broker partner, Options options, Rig rig, Fields request)
            throws IOException, InterruptedException {
        Path directory = Files.createDirectory(rig.scratch().path().resolve("far"));
        Path log = options.resultsDirectory().resolve("logs").resolve(partner.name() + "-far.log");
        try (Server far = new Server(partner, directory, Broker.freePort(), log)) {
            far.start();
            return alone(rig, request.with("farPort", far.endpoint().port()));
        }
    }

    static Fields alone(Rig rig, Fields request) throws IOException, InterruptedException {
        rig.server().start();
        return rig.client().call(request, LIMIT);
    }
}
