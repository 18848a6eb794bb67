package io.lanner.benchmarks.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.benchmarks.link.Endpoint;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** ActiveMQ Artemis from its Maven jars, with every acknowledged send synced. */
public record Artemis(Installation installation, Tuning tuning, int bridgePort) implements Broker {
    private static final String BRIDGE = """
<connectors><connector name="far">tcp://127.0.0.1:%d</connector></connectors>
<bridges><bridge name="forward"><queue-name>bench-0</queue-name><forwarding-address>bench-0</forwarding-address>
<use-duplicate-detection>true</use-duplicate-detection>
<static-connectors><connector-ref>far</connector-ref></static-connectors></bridge></bridges>
""";

    /** One that forwards nothing. */
    public Artemis(Installation installation, Tuning tuning) {
        this(installation, tuning, 0);
    }

    /** No one setting is Artemis's best for every row. */
    public enum Tuning {
        /** What its installer chooses for a fast disk. */
        STANDARD("ASYNCIO", 8000, true, "-1", "Parallel"),
        BATCHING("ASYNCIO", 300_000, false, "-1", "Parallel"),
        UNBUFFERED("NIO", 0, true, "-1", "Parallel"),
        UNBUFFERED_G1("NIO", 0, true, "-1", "G1"),
        PAGING("ASYNCIO", 8000, true, "20M", "G1");

        private final String journal;
        private final int bufferTimeoutNs;
        private final boolean directDeliver;
        private final String pageAbove;
        private final String collector;

        Tuning(String journal, int bufferTimeoutNs, boolean directDeliver, String pageAbove, String collector) {
            this.journal = journal;
            this.bufferTimeoutNs = bufferTimeoutNs;
            this.directDeliver = directDeliver;
            this.pageAbove = pageAbove;
            this.collector = collector;
        }
    }

    private static final String AMQP = "AMQP;amqpCredits=1000;amqpLowCredits=300;amqpDuplicateDetection=false";
    private static final String STARTED = "AMQ221007";
    private static final String USING_LIBAIO = "AMQ221012";

    @Override
    public Broker forwardingTo(int port) {
        return new Artemis(installation, tuning, port);
    }

    @Override
    public String name() {
        return "artemis";
    }

    @Override
    public String setting() {
        return tuning.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public Endpoint.Client client() {
        return Endpoint.Client.ARTEMIS_CORE;
    }

    @Override
    public List<ProcessBuilder> configure(Path directory, Endpoint endpoint) throws IOException {
        Path file = Files.writeString(directory.resolve("broker.xml"), configuration(endpoint));
        Path nativeLibrary = installation.peers().resolve("jars/artemis/lib/linux-" + architecture());
        ProcessBuilder broker = installation.java(List.of(
                "-XX:+Use" + tuning.collector + "GC",
                "-Xms512M",
                "-Xmx2G",
                "-XX:AutoBoxCacheMax=20000",
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED",
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.net.preferIPv4Stack=true",
                // Off, as Artemis ships it. Left alone, it would log every message twice or more.
                "-Dorg.slf4j.simpleLogger.log.org.apache.activemq.audit=off",
                "-Djava.library.path=" + nativeLibrary,
                "-cp",
                installation.peerClassPath(speaksAmqp(endpoint) ? "artemis-amqp" : "artemis"),
                ArtemisMain.class.getName(),
                file.toUri().toString()));
        broker.environment()
                .put(
                        "LD_LIBRARY_PATH",
                        installation.peers().resolve("libaio/lib").toString());
        return List.of(broker);
    }

    private static boolean speaksAmqp(Endpoint endpoint) {
        return endpoint.client() == Endpoint.Client.ARTEMIS_AMQP;
    }

    private static String architecture() {
        return System.getProperty("os.arch").replace("amd64", "x86_64");
    }

    private String configuration(Endpoint endpoint) throws IOException {
        try (InputStream template = Objects.requireNonNull(Artemis.class.getResourceAsStream("broker.xml"))) {
            return new String(template.readAllBytes(), UTF_8)
                    .replace("@port@", Integer.toString(endpoint.port()))
                    .replace("@protocol@", speaksAmqp(endpoint) ? AMQP : "CORE")
                    .replace("@journal@", tuning.journal)
                    .replace("@bufferTimeoutNs@", Integer.toString(tuning.bufferTimeoutNs))
                    .replace("@directDeliver@", Boolean.toString(tuning.directDeliver))
                    .replace("@bridge@", bridgePort == 0 ? "" : BRIDGE.formatted(bridgePort))
                    .replace("@pageAbove@", tuning.pageAbove);
        }
    }

    @Override
    public boolean isReady(String output) throws IOException {
        boolean started = output.contains(STARTED);
        if (started && tuning.journal.equals("ASYNCIO") && !output.contains(USING_LIBAIO)) {
            throw new IOException("Artemis fell back from libaio; use a file system with direct writes, on x86-64");
        }
        return started;
    }
}
