package io.lanner.benchmarks.link;

import io.lanner.QueueManager;
import io.lanner.benchmarks.link.Link.Mode;
import jakarta.jms.ConnectionFactory;
import java.io.IOException;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.qpid.jms.JmsConnectionFactory;
import org.jspecify.annotations.Nullable;

/** Opens a {@link JmsLink} to each broker. Qpid JMS has its default settings for all. */
public final class JmsClients {
    /** Asynchronous sends need the first, and the second lifts the producer's flow control. */
    private static final String CORE_TUNING = "?confirmationWindowSize=1048576&producerWindowSize=-1";

    private JmsClients() {}

    static Link artemisCore(int port, Mode mode, @Nullable Coordinator coordinator) throws Exception {
        return new JmsLink(
                new ActiveMQConnectionFactory("tcp://" + Endpoint.HOST + ":" + port + CORE_TUNING),
                name -> name,
                mode,
                coordinator);
    }

    static Link artemisAmqp(int port, Mode mode) throws Exception {
        return new JmsLink(qpid(port, null, null), name -> name, mode, null);
    }

    static Link standIn(int port, Mode mode) throws Exception {
        return new JmsLink(
                new JmsConnectionFactory("amqp://" + Endpoint.HOST + ":" + port + "?amqp.saslLayer=false"),
                name -> name,
                mode,
                null);
    }

    static Link rabbitAmqp(int port, String queueType, Mode mode) throws Exception {
        return new JmsLink(
                qpid(port, "guest", "guest"),
                name -> {
                    try (Link declaring = new RabbitLink(port, queueType, Mode.PLAIN)) {
                        declaring.prepareToSend(name);
                    }
                    return "/queues/" + queueType + "-" + name;
                },
                mode,
                null);
    }

    static Link lannerAmqp(Endpoint endpoint, Mode mode) throws Exception {
        return new JmsLink(
                toLanner(endpoint),
                name -> {
                    try (LannerLink declaring = new LannerLink(QueueManager.connect(endpoint.dataDirectory()), mode)) {
                        declaring.prepareToSend(name);
                        return declaring.queue(name).path();
                    }
                },
                mode,
                null);
    }

    public static ConnectionFactory toLanner(Endpoint endpoint) throws IOException {
        return qpid(endpoint.gatewayPort("amqpPort"), "owner", endpoint.token());
    }

    private static JmsConnectionFactory qpid(int port, @Nullable String user, @Nullable String password) {
        return new JmsConnectionFactory(user, password, "amqp://" + Endpoint.HOST + ":" + port);
    }
}
