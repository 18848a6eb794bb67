package io.lanner.benchmarks;

import static picocli.CommandLine.Help.Visibility.NEVER;

import io.lanner.benchmarks.broker.Artemis;
import io.lanner.benchmarks.broker.StandIn;
import io.lanner.benchmarks.load.Bodies;
import io.lanner.benchmarks.load.Timing;
import io.lanner.benchmarks.report.Fields;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line. */
@Command(
        name = "benchmarks/run",
        description = "Measures Lanner beside Artemis and RabbitMQ, and prints a Markdown table.",
        sortOptions = false,
        showDefaultValues = true,
        usageHelpWidth = 110)
final class Options {
    private static final List<String> BROKERS = List.of("lanner", "artemis", "rabbitmq", StandIn.NAME);
    private static final String STANDARD_SIZE = "1024";

    final Path root = Path.of(System.getProperty("lanner.root", "")).toAbsolutePath();

    @Parameters(
            paramLabel = "ROW",
            showDefaultValue = NEVER,
            description = "Any of ${COMPLETION-CANDIDATES}. None means all.")
    List<Row> rows = new ArrayList<>();

    @Option(names = "--only", split = ",", paramLabel = "BROKER", description = "Run these brokers.")
    List<String> only = new ArrayList<>(BROKERS);

    @Option(names = "--table", description = "Run nothing; print the table of the kept results.")
    boolean tableOnly;

    @Option(names = "--size", paramLabel = "BYTES", description = "Of a body: 100, 1024, 65536 or mix.")
    String size = STANDARD_SIZE;

    @Option(names = "--queues", paramLabel = "N", description = "1 or 1000.")
    int queues = 1;

    @Option(names = "--rehearse", paramLabel = "SECONDS", description = "Of load on a new broker, before any row.")
    double rehearseSeconds = 40;

    @Option(names = "--warm", paramLabel = "SECONDS", description = "Of each row, before its windows.")
    double warmSeconds = 3;

    @Option(names = "--window", paramLabel = "SECONDS", description = "Of each of a row's three windows.")
    double windowSeconds = 3;

    @Option(names = "--in-flight", paramLabel = "N", description = "Unconfirmed pipelined sends, on every broker.")
    int inFlight = 1000;

    @Option(
            names = "--backlog",
            paramLabel = "N",
            description =
                    "Messages in W10, copies, features and handlers; W10x10, depth and console take ten times it.")
    int backlog = 1_000_000;

    @Option(names = "--lines", paramLabel = "N", description = "Lines in the file of the cli row.")
    int lines = 3_000_000;

    @Option(
            names = "--lanner-opts",
            showDefaultValue = NEVER,
            paramLabel = "OPTIONS",
            description = "JAVA_OPTS for lanner serve, to profile it.")
    String lannerOptions = "";

    @Option(
            names = "--artemis-tuning",
            showDefaultValue = NEVER,
            paramLabel = "NAME",
            description = "Try one for every row: ${COMPLETION-CANDIDATES}.")
    Optional<Artemis.Tuning> artemisTuning = Optional.empty();

    @Option(names = "--results", paramLabel = "DIR", description = "Where raw results and logs are kept.")
    Path results = root.resolve("benchmarks/results");

    @Option(names = "--peers", paramLabel = "DIR", description = "Where the peers are installed.")
    Path peers = Path.of(Objects.requireNonNullElse(System.getenv("HOME"), "."), ".cache", "mq-peers");

    @Option(names = "--stores", paramLabel = "DIR", description = "Where stores are made, on the disk to measure.")
    Path stores = root.resolve("benchmarks/target");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Print this.")
    boolean help;

    void check() {
        Bodies.of(size);
        require(BROKERS.containsAll(only), "--only takes any of " + String.join(", ", BROKERS));
        require(queues == 1 || queues == 1000, "--queues takes 1 or 1000");
        require(rehearseSeconds >= 0 && warmSeconds >= 0, "--rehearse and --warm cannot be negative");
        require(windowSeconds >= 0.01, "--window takes 0.01 or more");
        require(inFlight > 0 && lines > 0, "--in-flight and --lines take 1 or more");
        require(backlog > 0 && backlog <= Integer.MAX_VALUE / 10, "--backlog takes 1 to " + Integer.MAX_VALUE / 10);
        require(queues == 1 || !rows.contains(Row.W8), "W8 takes one queue, as Artemis needs a bridge for each");
        require(queues == 1 || !rows.contains(Row.SECURITY), "security takes one queue");
        require(
                isStandardShape() || rows.stream().noneMatch(Row::hasFixedShape),
                "--size and --queues do not apply to W9, W10, W10x10, cli, depth, console, features and handlers; run those without them");
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException(problem);
        }
    }

    boolean wants(Row row) {
        if (!rows.isEmpty()) {
            return rows.contains(row);
        }
        return (isStandardShape() || !row.hasFixedShape())
                && (!List.of(Row.EMBEDDED, Row.W8, Row.SECURITY, Row.RELAY, Row.COPIES, Row.MSMQ, Row.BRIDGE, Row.MAIL)
                                .contains(row)
                        || queues == 1);
    }

    private boolean isStandardShape() {
        return size.equals(STANDARD_SIZE) && queues == 1;
    }

    /** Results are compared only within one JDK, body size and number of queues. */
    Path resultsDirectory() {
        String name = "jdk" + Runtime.version().feature() + "-size-" + size + "-queues-" + queues;
        return results.toAbsolutePath().resolve(name);
    }

    Timing timing() {
        return new Timing(millis(warmSeconds), millis(windowSeconds));
    }

    long rehearseMs() {
        return millis(rehearseSeconds);
    }

    private static long millis(double seconds) {
        return Math.round(seconds * 1000);
    }

    /** A request for the client's JVM. */
    Fields request(String step) {
        return new Fields()
                .with("step", step)
                .with("size", size)
                .with("queues", queues)
                .with("inFlight", inFlight)
                .with("brokerPid", 0)
                .with(timing().fields());
    }

    /** Kept with each result, so that the table can say when its rows do not belong together. */
    String summary() {
        return "rehearse:%s,warm:%s,window:%s,in-flight:%d,backlog:%d,lines:%d%s"
                .formatted(
                        rehearseSeconds,
                        warmSeconds,
                        windowSeconds,
                        inFlight,
                        backlog,
                        lines,
                        lannerOptions.isEmpty() ? "" : ",lanner-opts:" + lannerOptions);
    }
}
