package io.lanner.benchmarks;

import io.lanner.benchmarks.Bench.Rig;
import io.lanner.benchmarks.broker.Artemis;
import io.lanner.benchmarks.broker.Artemis.Tuning;
import io.lanner.benchmarks.broker.Broker;
import io.lanner.benchmarks.broker.Installation;
import io.lanner.benchmarks.broker.Lanner;
import io.lanner.benchmarks.broker.OverAmqp;
import io.lanner.benchmarks.broker.Processes;
import io.lanner.benchmarks.broker.RabbitCluster;
import io.lanner.benchmarks.broker.RabbitMq;
import io.lanner.benchmarks.broker.Server;
import io.lanner.benchmarks.broker.StandIn;
import io.lanner.benchmarks.broker.ThreeReplicas;
import io.lanner.benchmarks.broker.WithTls;
import io.lanner.benchmarks.link.Endpoint;
import io.lanner.benchmarks.load.Timing;
import io.lanner.benchmarks.report.Fields;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Which row runs on which broker at which setting, and in what order. */
final class Schedule {
    private static final Duration INSTALL_LIMIT = Duration.ofMinutes(20);
    private static final Duration GRACE = Duration.ofMinutes(2);

    /** How much longer than one backlog a row may take that works through many. */
    private static final int PASSES = 5;

    /** The same for the security row, against one steady row. */
    private static final int SECURITY_TURNS = 50;

    private interface Measurement {
        Fields on(Rig rig) throws IOException, InterruptedException;
    }

    private final Bench bench;
    private final Options options;
    private final Installation installation;
    private final Lanner lanner;

    Schedule(Bench bench) {
        this.bench = bench;
        this.options = bench.options;
        this.installation = bench.installation;
        this.lanner = new Lanner(installation, options.lannerOptions);
    }

    void run() throws IOException, InterruptedException {
        install();
        limits();

        steady(lanner, Row.steady());
        steady(artemis(Tuning.BATCHING), List.of(Row.W6, Row.W3, Row.W4, Row.W2));
        steady(artemis(Tuning.STANDARD), List.of(Row.W5X8));
        steady(artemis(Tuning.UNBUFFERED_G1), List.of(Row.W5, Row.W5CALLS, Row.W1));
        steady(artemis(Tuning.UNBUFFERED), List.of(Row.W7));
        steady(lanner, Row.external());
        steady(artemis(Tuning.UNBUFFERED_G1), List.of(Row.XA, Row.XA2));
        steady(artemis(Tuning.STANDARD), List.of(Row.XA2X8));
        RabbitMq rabbitMq = new RabbitMq(installation);
        steady(rabbitMq, Row.steady());
        steady(new ThreeReplicas(lanner), Row.replicated());
        steady(new RabbitCluster(rabbitMq), Row.replicated());
        steady(lanner, List.of(Row.HTTP));
        steady(new OverAmqp(lanner), Row.amqp());
        steady(new StandIn(installation), Row.amqp());
        steady(new OverAmqp(artemis(Tuning.STANDARD)), List.of(Row.AMQP_W6, Row.AMQP_W3, Row.AMQP_W2, Row.AMQP_W5X8));
        steady(new OverAmqp(artemis(Tuning.BATCHING)), List.of(Row.AMQP_W4));
        steady(new OverAmqp(artemis(Tuning.UNBUFFERED)), List.of(Row.AMQP_W5, Row.AMQP_W1));
        steady(new OverAmqp(rabbitMq), List.of(Row.AMQP_W6, Row.AMQP_W3, Row.AMQP_W2, Row.AMQP_W1));

        for (Broker broker : List.of(lanner, artemis(Tuning.BATCHING))) {
            forwarded(
                    Row.W8,
                    broker,
                    new Timing(options.rehearseMs(), options.timing().windowMs()),
                    1);
        }
        forwarded(Row.SECURITY, new WithTls(lanner), options.timing(), SECURITY_TURNS);
        alone(Row.RELAY, lanner, rig -> new EnterpriseRows(options, rig, lanner).relay());
        alone(Row.DIRECTORY, lanner, rig -> new EnterpriseRows(options, rig, lanner).directory(installation));
        for (Broker broker : List.of(lanner, artemis(Tuning.STANDARD), rabbitMq)) {
            alone(Row.W9, broker, rig -> new RestartRows(options, rig).fromEmpty());
        }
        for (Broker broker : List.of(lanner, artemis(Tuning.PAGING), rabbitMq)) {
            alone(Row.W10, broker, rig -> new RestartRows(options, rig).withBacklog(options.backlog));
        }

        int tenfold = 10 * options.backlog;
        Broker smallHeap = new Lanner(installation, (options.lannerOptions + " -Xmx256m").strip());
        alone(Row.EMBEDDED, lanner, this::embedded);
        alone(Row.CLI, lanner, rig -> new CommandLineRow(installation, rig).run(options.lines));
        alone(Row.DOTNET, lanner, rig -> DotNetRow.run(options, rig));
        alone(Row.W10X10, smallHeap, rig -> new RestartRows(options, rig).withBacklog(tenfold));
        alone(Row.DEPTH, smallHeap, rig -> depth(rig, Row.DEPTH, tenfold));
        alone(Row.CONSOLE, smallHeap, rig -> depth(rig, Row.CONSOLE, tenfold));
        alone(Row.COPIES, lanner, this::copies);
        alone(Row.FEATURES, lanner, rig -> depth(rig, Row.FEATURES, options.backlog));
        alone(Row.HANDLERS, lanner, rig -> depth(rig, Row.HANDLERS, options.backlog));
        alone(Row.FORMATS, lanner, rig -> rig.client().call(options.request("formats"), GRACE.multipliedBy(PASSES)));
        alone(Row.INTERFACES, new OverAmqp(lanner), this::interfaces);
        partners();
    }

    private void partners() throws IOException, InterruptedException {
        int nearPort = Broker.freePort();
        int farPort = Broker.freePort();
        Broker far = PartnerRows.asMsmq(lanner, Endpoint.FAR, farPort, "near", nearPort);
        alone(
                Row.MSMQ,
                PartnerRows.asMsmq(lanner, "near", nearPort, Endpoint.FAR, farPort),
                rig -> PartnerRows.beside(far, options, rig, options.request("msmq")));
        alone(Row.MAIL, lanner, rig -> PartnerRows.alone(rig, options.request("mail")));
        // As for AMQP, the client has both Lanner's jars and the peers'.
        Fields bridge = options.request("bridge")
                .with("jars", installation.peers().resolve("jars/clients").toString());
        alone(
                Row.BRIDGE,
                new OverAmqp(lanner),
                rig -> PartnerRows.beside(artemis(Tuning.BATCHING), options, rig, bridge));
    }

    /** First, so that a missing program shows at once and no build is timed. */
    private void install() throws IOException, InterruptedException {
        boolean needsPeers = Stream.of(
                        Row.steady(),
                        Row.external(),
                        Row.amqp(),
                        Row.replicated(),
                        List.of(Row.W8, Row.W9, Row.W10, Row.BRIDGE, Row.INTERFACES))
                .flatMap(List::stream)
                .anyMatch(options::wants);
        boolean needsLauncher = needsPeers
                || Stream.of(
                                Row.CLI,
                                Row.DOTNET,
                                Row.W10X10,
                                Row.DEPTH,
                                Row.CONSOLE,
                                Row.COPIES,
                                Row.FEATURES,
                                Row.HANDLERS,
                                Row.HTTP,
                                Row.SECURITY,
                                Row.RELAY,
                                Row.MSMQ,
                                Row.MAIL,
                                Row.DIRECTORY)
                        .anyMatch(options::wants);
        for (String broker : options.only) {
            boolean isPeer = !broker.equals(lanner.name());
            if (isPeer && needsPeers) {
                Processes.time(installation.installer(broker).redirectOutput(Redirect.INHERIT), INSTALL_LIMIT);
            } else if (!isPeer && needsLauncher) {
                Processes.time(installation.lanner("--help").redirectOutput(Redirect.DISCARD), INSTALL_LIMIT);
            }
        }
    }

    private void limits() throws IOException, InterruptedException {
        if (options.wants(Row.LIMITS)) {
            Fields figures = attempt(lanner, rig -> {
                Files.createDirectory(rig.server().endpoint().dataDirectory());
                Duration limit = GRACE.plusMillis(10 * options.timing().windowMs());
                return rig.client().call(options.request("limits"), limit);
            });
            bench.keep(Row.LIMITS, "machine", figures);
        }
    }

    private void forwarded(Row row, Broker broker, Timing timing, int turns) throws IOException, InterruptedException {
        int farPort = Broker.freePort();
        alone(row, broker.forwardingTo(farPort), rig -> {
            Path directory = Files.createDirectory(rig.scratch().path().resolve("far"));
            Path log = options.resultsDirectory().resolve("logs").resolve(broker.name() + "-far.log");
            try (Server far = new Server(broker, directory, farPort, log)) {
                far.start();
                rig.server().start();
                Fields request = options.request(row.toString())
                        .with(timing.fields())
                        .with("farPort", farPort)
                        .with("brokerPid", rig.server().pid());
                return rig.client().call(request, GRACE.plusMillis(turns * timing.totalMs()));
            }
        });
    }

    private Fields embedded(Rig rig) throws IOException, InterruptedException {
        // One path and one JVM warm up in half the time that all the rows need.
        Timing timing = new Timing(options.rehearseMs() / 2, options.timing().windowMs());
        return rig.client()
                .call(options.request("embedded").with(timing.fields()), GRACE.plusMillis(3 * timing.totalMs()));
    }

    private Fields depth(Rig rig, Row row, int messages) throws IOException, InterruptedException {
        rig.server().start();
        Fields request = options.request(row.toString())
                .with("size", RestartRows.BACKLOG_BODY_BYTES)
                .with("messages", messages);
        Duration warmUps = Duration.ofMillis(24 * options.timing().warmMs());
        return rig.client()
                .call(
                        request,
                        RestartRows.limitFor(messages)
                                .multipliedBy(row == Row.DEPTH ? 1 : PASSES)
                                .plus(warmUps));
    }

    private Fields copies(Rig rig) throws IOException, InterruptedException {
        rig.server().start();
        Fields figures = rig.client()
                .call(
                        options.request("copies").with("messages", options.backlog),
                        RestartRows.limitFor(options.backlog).multipliedBy(PASSES));
        return figures.has(Fields.FAILED)
                ? figures
                : figures.with(new CommandLineRow(installation, rig).copies(figures.whole("messages")));
    }

    private Fields interfaces(Rig rig) throws IOException, InterruptedException {
        Duration limit = GRACE.multipliedBy(PASSES);
        Fields embedded = attempt(lanner, own -> own.client().call(options.request("interfacesEmbedded"), limit));
        rig.server().start();
        return embedded.with(rig.client()
                .call(
                        options.request("interfaces")
                                .with("root", installation.root().toString()),
                        limit));
    }

    private Broker artemis(Tuning tuning) {
        return new Artemis(installation, options.artemisTuning.orElse(tuning));
    }

    private void steady(Broker broker, List<Row> rows) throws IOException, InterruptedException {
        if (options.only.contains(broker.name())) {
            SteadyRows.run(bench, broker, rows);
        }
    }

    private void alone(Row row, Broker broker, Measurement measurement) throws IOException, InterruptedException {
        if (options.wants(row) && options.only.contains(broker.name())) {
            System.err.println("running " + row + " on " + broker.name());
            bench.keep(row, broker, attempt(broker, measurement));
        }
    }

    private Fields attempt(Broker broker, Measurement measurement) throws InterruptedException {
        try (Rig rig = bench.rig(broker)) {
            return measurement.on(rig);
        } catch (IOException e) {
            return Fields.failure(e);
        }
    }
}
