package io.lanner.benchmarks.link;

import io.lanner.QueueManager;
import io.lanner.benchmarks.link.Link.Mode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;

/** A broker on this machine. There is no host to set, so load cannot go elsewhere. */
public record Endpoint(Client client, int port, Path dataDirectory) {
    public static final String HOST = "127.0.0.1";

    private static final String FAR = "far";

    public enum Client {
        LANNER,
        /** Sends to the queues of the member named {@link #FAR}. */
        LANNER_FORWARDING,
        ARTEMIS_CORE,
        RABBIT_QUORUM,
        RABBIT_CLASSIC
    }

    public Link open(Mode mode) throws Exception {
        if (mode == Mode.ONE_PHASE || mode == Mode.TWO_PHASE) {
            Coordinator coordinator = new Coordinator(dataDirectory, mode);
            return client == Client.LANNER
                    ? new LannerXaLink(QueueManager.connect(dataDirectory), coordinator)
                    : new ArtemisLink(port, mode, coordinator);
        }
        return switch (client) {
            case LANNER -> LannerLink.connect(dataDirectory, mode);
            case LANNER_FORWARDING -> new LannerLink(QueueManager.connect(dataDirectory), mode, FAR);
            case ARTEMIS_CORE -> new ArtemisLink(port, mode, null);
            case RABBIT_QUORUM -> new RabbitLink(port, "quorum", mode);
            case RABBIT_CLASSIC -> new RabbitLink(port, "classic", mode);
        };
    }

    /** The same broker, for messages that need not be durable. RabbitMQ's quorum queues have no such kind. */
    public Endpoint forExpress() {
        return client == Client.RABBIT_QUORUM ? new Endpoint(Client.RABBIT_CLASSIC, port, dataDirectory) : this;
    }

    /** Where to send so that the messages arrive at the other. Artemis has its bridge in its configuration. */
    public Endpoint forwardingTo(Endpoint far) {
        if (client != Client.LANNER) {
            return this;
        }
        try (QueueManager here = QueueManager.connect(dataDirectory);
                QueueManager there = QueueManager.connect(far.dataDirectory)) {
            if (there.machines().list().isEmpty()) {
                there.machines().resetIdentity(FAR);
                here.machines().join(there.machines().invite(), "near");
            }
        }
        return new Endpoint(Client.LANNER_FORWARDING, port, dataDirectory);
    }

    public boolean isListening() {
        try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return probe.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }
}
