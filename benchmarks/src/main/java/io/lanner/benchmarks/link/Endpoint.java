package io.lanner.benchmarks.link;

import io.lanner.QueueManager;
import io.lanner.benchmarks.link.Link.Mode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import tools.jackson.databind.json.JsonMapper;

/** A broker on this machine. There is no host to set, so load cannot go elsewhere. */
public record Endpoint(Client client, int port, Path dataDirectory) {
    public static final String HOST = "127.0.0.1";

    public static final String FAR = "far";

    public enum Client {
        LANNER,
        /** Sends to the queues of the member named {@link #FAR}. */
        LANNER_FORWARDING,
        LANNER_SIGNING,
        LANNER_ENCRYPTING,
        LANNER_SIGNING_AND_ENCRYPTING,
        LANNER_USER,
        LANNER_TLS,
        ARTEMIS_CORE,
        RABBIT_QUORUM,
        RABBIT_CLASSIC,
        LANNER_HTTP,
        LANNER_AMQP,
        ARTEMIS_AMQP,
        RABBIT_QUORUM_AMQP,
        RABBIT_CLASSIC_AMQP,
        STAND_IN_AMQP
    }

    public Link open(Mode mode) throws Exception {
        if (mode == Mode.ONE_PHASE || mode == Mode.TWO_PHASE) {
            Coordinator coordinator = new Coordinator(dataDirectory, mode);
            return client == Client.LANNER
                    ? new LannerXaLink(QueueManager.connect(dataDirectory), coordinator)
                    : JmsClients.artemisCore(port, mode, coordinator);
        }
        return switch (client) {
            case LANNER -> LannerLink.connect(dataDirectory, mode);
            case LANNER_FORWARDING -> new LannerLink(QueueManager.connect(dataDirectory), mode, FAR);
            case LANNER_SIGNING -> GuardedLinks.forwarding(this, mode, FAR, true, false);
            case LANNER_ENCRYPTING -> GuardedLinks.forwarding(this, mode, FAR, false, true);
            case LANNER_SIGNING_AND_ENCRYPTING -> GuardedLinks.forwarding(this, mode, FAR, true, true);
            case LANNER_USER -> GuardedLinks.asUser(this, mode, false);
            case LANNER_TLS -> GuardedLinks.asUser(this, mode, true);
            case ARTEMIS_CORE -> JmsClients.artemisCore(port, mode, null);
            case LANNER_HTTP -> new HttpLink(this, mode);
            case LANNER_AMQP -> JmsClients.lannerAmqp(this, mode);
            case ARTEMIS_AMQP -> JmsClients.artemisAmqp(port, mode);
            case STAND_IN_AMQP -> JmsClients.standIn(port, mode);
            case RABBIT_QUORUM_AMQP -> JmsClients.rabbitAmqp(port, "quorum", mode);
            case RABBIT_CLASSIC_AMQP -> JmsClients.rabbitAmqp(port, "classic", mode);
            case RABBIT_QUORUM -> new RabbitLink(port, "quorum", mode);
            case RABBIT_CLASSIC -> new RabbitLink(port, "classic", mode);
        };
    }

    /** The same broker, for messages that need not be durable. RabbitMQ's quorum queues have no such kind. */
    public Endpoint forExpress() {
        return switch (client) {
            case RABBIT_QUORUM -> with(Client.RABBIT_CLASSIC);
            case RABBIT_QUORUM_AMQP -> with(Client.RABBIT_CLASSIC_AMQP);
            default -> this;
        };
    }

    public Endpoint with(Client other) {
        return new Endpoint(other, port, dataDirectory);
    }

    /** What Lanner shows its clients, if it has been given one. */
    public Path certificate() {
        return dataDirectory.resolveSibling("tls.pem");
    }

    public int gatewayPort(String name) {
        return JsonMapper.shared()
                .readTree(dataDirectory.resolve("endpoints.json"))
                .get(name)
                .asInt();
    }

    public String token() throws IOException {
        return Files.readString(dataDirectory.resolve("owner.token")).strip();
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
        return with(Client.LANNER_FORWARDING);
    }

    public boolean isListening() {
        try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return probe.isConnected();
        } catch (IOException notYet) {
            return false;
        }
    }
}
