package io.lanner.benchmarks.wide;

import jakarta.jms.BytesMessage;
import jakarta.jms.CompletionListener;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.QueueBrowser;
import jakarta.jms.Session;
import java.time.Duration;
import java.util.Enumeration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** AMQP 1.0, through Qpid JMS at its defaults. */
final class AmqpDoor implements Door {
    private static final long PATIENCE_MS = 60_000;
    private static final int BATCH = 1000;

    private final Session plain;
    private final Session transacted;
    private final MessageProducer anywhere;

    AmqpDoor(Connection connection) throws JMSException {
        connection.start();
        plain = connection.createSession(Session.AUTO_ACKNOWLEDGE);
        transacted = connection.createSession(Session.SESSION_TRANSACTED);
        anywhere = plain.createProducer(null);
    }

    @Override
    public void sendOne(String queue, byte[] body) throws JMSException {
        anywhere.send(plain.createQueue(queue), messageOf(body));
    }

    @Override
    public void sendAll(String queue, Texts texts, int count, Duration delay) throws Exception {
        CompletableFuture<Message> done = new CompletableFuture<>();
        AtomicInteger left = new AtomicInteger(count);
        CompletionListener listener = new CompletionListener() {
            @Override
            public void onCompletion(Message message) {
                if (left.decrementAndGet() == 0) {
                    done.complete(message);
                }
            }

            @Override
            public void onException(Message message, Exception cause) {
                done.completeExceptionally(cause);
            }
        };
        try (MessageProducer producer = plain.createProducer(plain.createQueue(queue))) {
            producer.setDeliveryDelay(delay.toMillis());
            for (int number = 0; number < count; number++) {
                producer.send(messageOf(texts.body(number)), listener);
            }
            done.get(PATIENCE_MS, TimeUnit.MILLISECONDS);
        }
    }

    @Override
    public void sendTogether(String queue, Texts texts, int count) throws JMSException {
        try (MessageProducer producer = transacted.createProducer(transacted.createQueue(queue))) {
            for (int number = 0; number < count; number++) {
                producer.send(messageOf(texts.body(number)));
            }
            transacted.commit();
        }
    }

    @Override
    public void browse(String queue, Consumer<byte[]> reader) throws JMSException {
        try (QueueBrowser browser = plain.createBrowser(plain.createQueue(queue))) {
            for (Enumeration<?> all = browser.getEnumeration(); all.hasMoreElements(); ) {
                reader.accept(((Message) all.nextElement()).getBody(byte[].class));
            }
        }
    }

    @Override
    public void receiveAll(String queue, int count, Consumer<byte[]> reader) throws JMSException {
        try (MessageConsumer consumer = transacted.createConsumer(transacted.createQueue(queue))) {
            for (int taken = 1; taken <= count; taken++) {
                reader.accept(next(consumer));
                if (taken % BATCH == 0 || taken == count) {
                    transacted.commit();
                }
            }
        }
    }

    @Override
    public byte[] receiveByCorrelationId(String queue, String correlationId) throws JMSException {
        try (MessageConsumer consumer =
                plain.createConsumer(plain.createQueue(queue), "JMSCorrelationID = '" + correlationId + "'")) {
            return next(consumer);
        }
    }

    @Override
    public void relay(String from, String to, int count) throws JMSException {
        pass(from, "", to, count, 1);
    }

    @Override
    public void moveMarked(String from, String to, int count) throws JMSException {
        pass(from, MARK + " = '" + MARKED + "'", to, count, BATCH);
    }

    @Override
    public void createAndDelete() throws JMSException {
        plain.createTemporaryQueue().delete();
    }

    private void pass(String from, String selector, String to, int count, int perCommit) throws JMSException {
        try (MessageConsumer consumer = transacted.createConsumer(transacted.createQueue(from), selector);
                MessageProducer producer = transacted.createProducer(transacted.createQueue(to))) {
            for (int taken = 1; taken <= count; taken++) {
                producer.send(messageOf(next(consumer)));
                if (taken % perCommit == 0 || taken == count) {
                    transacted.commit();
                }
            }
        }
    }

    private static byte[] next(MessageConsumer consumer) throws JMSException {
        return Objects.requireNonNull(consumer.receive(PATIENCE_MS), "no message came")
                .getBody(byte[].class);
    }

    private Message messageOf(byte[] body) throws JMSException {
        BytesMessage message = plain.createBytesMessage();
        message.writeBytes(body);
        return message;
    }
}
