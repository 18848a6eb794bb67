package io.lanner.benchmarks.link;

import jakarta.jms.BytesMessage;
import jakarta.jms.CompletionListener;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.XAConnection;
import jakarta.jms.XAConnectionFactory;
import jakarta.jms.XASession;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A Jakarta Messaging client: Artemis's own, or Qpid JMS. */
final class JmsLink implements Link {
    /** Makes a queue if need be, and gives its address. */
    interface Queues {
        String prepare(String name) throws Exception;
    }

    private final ConnectionFactory factory;
    private final Queues queues;
    private final Connection connection;
    private final Session session;
    private final Map<String, MessageProducer> producers = new HashMap<>();
    private final Map<String, MessageConsumer> consumers = new HashMap<>();

    private final @Nullable Coordinator coordinator;

    /** With a coordinator, the mode does not count. */
    JmsLink(ConnectionFactory factory, Queues queues, Mode mode, @Nullable Coordinator coordinator)
            throws JMSException {
        this.coordinator = coordinator;
        this.factory = factory;
        this.queues = queues;
        if (coordinator == null) {
            connection = factory.createConnection();
            session = connection.createSession(
                    mode == Mode.TRANSACTED ? Session.SESSION_TRANSACTED : Session.DUPS_OK_ACKNOWLEDGE);
        } else {
            XAConnection external = ((XAConnectionFactory) factory).createXAConnection();
            connection = external;
            session = external.createXASession();
        }
        connection.start();
    }

    @Override
    public void prepareToSend(String queue) throws Exception {
        MessageProducer producer = session.createProducer(session.createQueue(queues.prepare(queue)));
        producer.setDisableMessageID(true);
        producer.setDisableMessageTimestamp(true);
        producers.put(queue, producer);
    }

    @Override
    public void prepareToReceive(String queue) throws Exception {
        consumers.put(queue, session.createConsumer(session.createQueue(queues.prepare(queue))));
    }

    @Override
    public void sendSync(String queue, byte[] body) throws JMSException {
        producer(queue).send(message(body)); // JMS blocks on a persistent send outside a transaction.
    }

    @Override
    public void sendAsync(String queue, byte[] body, Confirmation confirmation) throws JMSException {
        producer(queue).send(message(body), new CompletionListener() {
            @Override
            public void onCompletion(Message message) {
                confirmation.onConfirmed();
            }

            @Override
            public void onException(Message message, Exception cause) {
                confirmation.onFailed(cause);
            }
        });
    }

    @Override
    public void sendExpress(String queue, byte[] body) throws JMSException {
        producer(queue).send(message(body), DeliveryMode.NON_PERSISTENT, Message.DEFAULT_PRIORITY, 0);
    }

    @Override
    public void sendInTransaction(String queue, byte[] body) throws Exception {
        enlist();
        producer(queue).send(message(body));
    }

    @Override
    public int receive(String queue, int max, long timeoutMs, Consumer<byte[]> reader) throws Exception {
        enlist();
        Message message = Objects.requireNonNull(consumers.get(queue)).receive(timeoutMs);
        if (message == null) {
            return 0;
        }
        reader.accept(message.getBody(byte[].class));
        return 1;
    }

    @Override
    public void commit() throws Exception {
        if (coordinator == null) {
            session.commit();
        } else {
            coordinator.manager.commit();
        }
    }

    @Override
    public void close() throws Exception {
        if (coordinator != null) {
            coordinator.rollBackIfOpen();
        }
        connection.close();
        if (factory instanceof AutoCloseable threads) {
            threads.close();
        }
    }

    private void enlist() throws Exception {
        if (coordinator != null && coordinator.begin()) {
            coordinator.manager.getTransaction().enlistResource(((XASession) session).getXAResource());
        }
    }

    private MessageProducer producer(String queue) {
        return Objects.requireNonNull(producers.get(queue));
    }

    private Message message(byte[] body) throws JMSException {
        BytesMessage message = session.createBytesMessage();
        message.writeBytes(body);
        return message;
    }
}
