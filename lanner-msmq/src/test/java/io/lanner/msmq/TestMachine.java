package io.lanner.msmq;

import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.QueueOptions;
import io.lanner.core.Rights;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.embedded.Host;
import io.lanner.gateway.Gates;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** A queue manager that speaks MSMQ's protocols, under the names that the samples are addressed to. */
public final class TestMachine implements AutoCloseable {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    public final QueueManager manager;
    public final int binaryPort;
    public final int pingPort;
    public final int srmpPort;
    private final Host host;
    private final MsmqGateway gateway;

    public TestMachine(Path directory, String... peers) {
        host = Host.start(directory.resolve("data"), EmbeddedOptions.defaults().withName("a04bm02"));
        manager = host.connect();
        if (manager.users().list().stream().noneMatch(user -> user.name().equals("msmq"))) {
            manager.users().add("msmq", Optional.empty(), false);
        }
        gateway = new MsmqGateway(
                new Gates(host),
                new MsmqOptions(
                        Stream.of(peers).map(Peer::parse).toList(),
                        Optional.empty(),
                        Optional.empty(),
                        Optional.empty(),
                        List.of("machine2"),
                        Optional.empty(),
                        Optional.empty(),
                        Optional.of(directory.resolve("capture"))));
        binaryPort = gateway.listenForBinary(ANY_PORT);
        pingPort = gateway.listenForPings(ANY_PORT);
        srmpPort = gateway.listenForSrmp(ANY_PORT);
        gateway.start(false, srmpPort);
    }

    /** One that MSMQ machines may send to. */
    public MessageQueue open(String path, QueueOptions options) {
        MessageQueue queue = manager.ensureQueue(path, options);
        queue.permissions().allow("msmq", Rights.SEND);
        return queue;
    }

    public static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofSeconds(20))
                .untilAsserted(assertion);
    }

    @Override
    public void close() {
        manager.close();
        gateway.close();
        host.close();
    }
}
