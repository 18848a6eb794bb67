package io.lanner.benchmarks.link;

import io.lanner.benchmarks.link.Link.Mode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;

/** A broker on this machine. There is no host to set, so load cannot go elsewhere. */
public record Endpoint(Client client, int port, Path dataDirectory) {
    public static final String HOST = "127.0.0.1";

    public enum Client {
        LANNER,
        ARTEMIS_CORE,
        RABBIT_QUORUM,
        RABBIT_CLASSIC
    }

    public Link open(Mode mode) throws Exception {
        return switch (client) {
            case LANNER -> LannerLink.connect(dataDirectory, mode);
            case ARTEMIS_CORE -> new ArtemisLink(port, mode);
            case RABBIT_QUORUM -> new RabbitLink(port, "quorum", mode);
            case RABBIT_CLASSIC -> new RabbitLink(port, "classic", mode);
        };
    }

    /** The same broker, for messages that need not be durable. RabbitMQ's quorum queues have no such kind. */
    public Endpoint forExpress() {
        return client == Client.RABBIT_QUORUM ? new Endpoint(Client.RABBIT_CLASSIC, port, dataDirectory) : this;
    }

    public boolean isListening() {
        try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return probe.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }
}
