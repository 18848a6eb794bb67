package io.lanner.benchmarks.load;

import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.benchmarks.link.Endpoint;
import io.lanner.benchmarks.report.Fields;
import io.lanner.gateway.connector.Connectors;
import io.lanner.gateway.connector.Kind;
import io.lanner.gateway.connector.Option;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSProducer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** The bridge with XA in each direction, beside Artemis's own client in local transactions of the same size. */
final class Bridging {
    private static final int BATCH = 1000;
    private static final int MOST = 50_000;
    private static final int TURN_BYTES = 64 << 20;
    private static final long LOST_AFTER_MS = 60_000;

    private final Turns turns = new Turns();
    private final QueueManager manager;
    private final JMSContext artemis;
    private final Bodies bodies;
    private final int count;

    private Bridging(QueueManager manager, JMSContext artemis, Bodies bodies) {
        this.manager = manager;
        this.artemis = artemis;
        this.bodies = bodies;
        this.count = Math.min(MOST, Math.max(5 * BATCH, TURN_BYTES / bodies.meanBytes()));
    }

    static Fields run(Endpoint endpoint, Bodies bodies, Fields request) throws Exception {
        String url = "tcp://" + Endpoint.HOST + ":" + request.whole("farPort") + "?producerWindowSize=-1";
        try (QueueManager manager = QueueManager.connect(endpoint.dataDirectory());
                ActiveMQConnectionFactory factory = new ActiveMQConnectionFactory(url);
                JMSContext artemis = factory.createContext(JMSContext.SESSION_TRANSACTED)) {
            for (String way : List.of("out", "in")) {
                manager.createQueue(way);
                new Connectors(manager)
                        .add(
                                way,
                                Kind.JMS,
                                way,
                                Map.of(
                                        Option.DIRECTION, List.of(way),
                                        Option.JARS, List.of(request.text("jars")),
                                        Option.FACTORY,
                                                List.of(factory.getClass().getName()),
                                        Option.PROPERTY, List.of("brokerURL=" + url),
                                        Option.XA, List.of("required"),
                                        Option.DESTINATION, List.of(way)),
                                "");
            }
            Bridging bridging = new Bridging(manager, artemis, bodies);
            return bridging.turns.repeat(bridging::turn);
        }
    }

    private void turn() throws Exception {
        turns.time("artemisSend", count, () -> send("alone", BATCH));
        turns.time("artemisReceive", count, () -> receive("alone"));

        MessageQueue out = manager.queue("out");
        Backlog.commit(manager, out, bodies, count);
        turns.watch("bridgeOut", count, () -> count - out.info().count());
        receive("out");

        MessageQueue in = manager.queue("in");
        send("in", count);
        turns.watch("bridgeIn", count, () -> in.info().count());
        Backlog.drain(in, bodies, count);
    }

    private void send(String queue, int batch) {
        JMSProducer producer = artemis.createProducer();
        var destination = artemis.createQueue(queue);
        Bodies.Source source = bodies.source(0);
        for (int sent = 1; sent <= count; sent++) {
            producer.send(destination, source.next());
            if (sent % batch == 0 || sent == count) {
                artemis.commit();
            }
        }
    }

    private void receive(String queue) {
        Ledger ledger = new Ledger(bodies, 1);
        Consumer<byte[]> checker = ledger.newReceiver();
        try (JMSConsumer consumer = artemis.createConsumer(artemis.createQueue(queue))) {
            for (int received = 1; received <= count; received++) {
                checker.accept(
                        Objects.requireNonNull(consumer.receiveBody(byte[].class, LOST_AFTER_MS), "one is lost"));
                if (received % BATCH == 0 || received == count) {
                    artemis.commit();
                }
            }
        }
        ledger.verify(count);
    }
}
