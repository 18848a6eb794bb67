package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.TextMessage;
import java.io.IOException;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.qpid.jms.JmsConnectionFactory;
import org.apache.qpid.jms.message.JmsMessage;
import org.apache.qpid.jms.message.JmsMessageSupport;
import org.apache.qpid.jms.provider.amqp.message.AmqpJmsMessageFacade;
import org.apache.qpid.proton.amqp.Symbol;

/** Qpid JMS. It opens each consumer once, so that only its failover can bring that back after a restart. */
final class JmsClient implements Client {
    private final JMSContext context;
    private final Map<String, JMSConsumer> consumers = new HashMap<>();

    JmsClient(SpawnedServer server) throws IOException {
        String url = "failover:(" + server.amqpUrl() + ")?failover.maxReconnectDelay=100";
        context = new JmsConnectionFactory("owner", server.token(), url).createContext(JMSContext.CLIENT_ACKNOWLEDGE);
    }

    /** For the content type and annotations, which the JMS API cannot reach. */
    static AmqpJmsMessageFacade amqp(Message message) {
        return (AmqpJmsMessageFacade) ((JmsMessage) message).getFacade();
    }

    @Override
    public void send(String queue, Letter letter) throws JMSException {
        Message message = withBodyOf(letter);
        amqp(message).setContentType(Symbol.valueOf(letter.contentType()));
        JMSProducer producer = context.createProducer()
                .setJMSType(letter.label())
                .setPriority(letter.priority())
                .setJMSCorrelationID(letter.correlationId())
                .setJMSReplyTo(context.createQueue(letter.responseQueue()));
        letter.headers().forEach(producer::setProperty);
        producer.send(context.createQueue(queue), message);
    }

    private Message withBodyOf(Letter letter) throws JMSException {
        if (letter.contentType().equals(Letter.TEXT)) {
            return context.createTextMessage(new String(letter.body(), UTF_8));
        }
        BytesMessage message = context.createBytesMessage();
        message.writeBytes(letter.body());
        return message;
    }

    @Override
    public Letter receive(String queue) throws JMSException {
        return take(queue, JmsMessageSupport.ACCEPTED);
    }

    @Override
    public Letter reject(String queue) throws JMSException {
        return take(queue, JmsMessageSupport.REJECTED);
    }

    private Letter take(String queue, int outcome) throws JMSException {
        Message message = consumers
                .computeIfAbsent(queue, name -> context.createConsumer(context.createQueue(name)))
                .receive(SpawnedServer.PATIENCE.toMillis());
        assertThat(message).as("a message from " + queue).isNotNull();
        Letter letter = toLetter(message);
        message.setIntProperty(JmsMessageSupport.JMS_AMQP_ACK_TYPE, outcome);
        message.acknowledge();
        return letter;
    }

    private static Letter toLetter(Message message) throws JMSException {
        Map<String, String> headers = new HashMap<>();
        for (Enumeration<?> names = message.getPropertyNames(); names.hasMoreElements(); ) {
            String name = (String) names.nextElement();
            if (!name.startsWith("JMS")) {
                headers.put(name, message.getStringProperty(name));
            }
        }
        byte[] body = message instanceof TextMessage text
                ? text.getText().getBytes(UTF_8)
                : Objects.requireNonNullElse(message.getBody(byte[].class), new byte[0]);
        return new Letter(
                Letter.encode(body),
                String.valueOf(amqp(message).getContentType()),
                message.getJMSType(),
                message.getJMSPriority(),
                message.getJMSCorrelationID(),
                ((Queue) message.getJMSReplyTo()).getQueueName(),
                headers);
    }

    @Override
    public void close() {
        context.close();
    }
}
