package io.lanner.benchmarks;

import io.lanner.benchmarks.Bench.Rig;
import io.lanner.benchmarks.broker.Broker;
import io.lanner.benchmarks.broker.Installation;
import io.lanner.benchmarks.broker.Processes;
import io.lanner.benchmarks.broker.Server;
import io.lanner.benchmarks.report.Fields;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** The rows that take three of Lanner's servers: the rig's own, a far one, and one in the middle. */
record EnterpriseRows(Options options, Rig rig, Broker broker) {
    private static final Duration LIMIT = Duration.ofMinutes(20);
    private static final int POSTED_MESSAGES = 200_000;
    private static final int COMMANDS = 11;

    /** With all three up, and then with the two ends never up together. */
    Fields relay() throws IOException, InterruptedException {
        try (Server far = start("far");
                Server middle = start("middle")) {
            rig.server().start();
            Fields figures = call("relay", far);
            far.kill();
            figures.with(call("post", far));
            rig.server().kill();
            far.launch();
            far.awaitReady();
            return figures.with(call("collect", far)).with("relayMiB", middle.residentMiB());
        }
    }

    /** The look-ups come after a restart, with every other machine down. */
    Fields directory(Installation installation) throws IOException, InterruptedException {
        try (Server far = start("far");
                Server middle = start("middle")) {
            rig.server().start();
            Fields figures = call("publish", far);
            far.kill();
            middle.kill();
            rig.server().kill();
            long launchedMs = rig.server().launch();
            rig.server().awaitReady();
            return figures.with("restartMs", System.currentTimeMillis() - launchedMs)
                    .with("restartedMiB", rig.server().residentMiB())
                    .with(call("lookUp", far))
                    .with("commandMs", timeCommand(installation));
        }
    }

    private double timeCommand(Installation installation) throws IOException, InterruptedException {
        String data = rig.server().endpoint().dataDirectory().toString();
        double[] samples = new double[COMMANDS];
        for (int i = 0; i < COMMANDS; i++) {
            samples[i] = Processes.time(
                    installation
                            .lanner("directory", "find", "--label", "Till " + i, "--data", data)
                            .redirectOutput(ProcessBuilder.Redirect.DISCARD),
                    LIMIT);
        }
        return Fields.median(samples);
    }

    private Server start(String name) throws IOException, InterruptedException {
        Path directory = Files.createDirectory(rig.scratch().path().resolve(name));
        Path log = options.resultsDirectory().resolve("logs").resolve(broker.name() + "-" + name + ".log");
        Server server = new Server(broker, directory, Broker.freePort(), log);
        server.start();
        return server;
    }

    private Fields call(String step, Server far) throws IOException, InterruptedException {
        return rig.client()
                .call(
                        options.request(step)
                                .with("farPort", far.endpoint().port())
                                .with("messages", POSTED_MESSAGES),
                        LIMIT);
    }
}
