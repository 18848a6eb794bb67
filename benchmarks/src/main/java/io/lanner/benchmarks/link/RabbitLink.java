package io.lanner.benchmarks.link;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.MessageProperties;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** RabbitMQ's own AMQP 0-9-1 client, on quorum or classic queues. */
final class RabbitLink implements Link {
    private static final int PREFETCH = 1000;
    private static final int ACKNOWLEDGE_EVERY = 100;
    private static final int CONFIRM_TIMEOUT_MS = 60_000;

    private final Connection connection;
    private final Channel channel;
    private final Mode mode;
    private final String queueType;
    private final RabbitAcknowledgements acknowledgements;
    private final Map<String, String> declaredNames = new HashMap<>();
    private final Map<String, BlockingQueue<Delivery>> inboxes = new HashMap<>();
    private final ConcurrentNavigableMap<Long, Confirmation> unconfirmed = new ConcurrentSkipListMap<>();

    RabbitLink(int port, String queueType, Mode mode) throws IOException, TimeoutException {
        this.mode = mode;
        this.queueType = queueType;
        ConnectionFactory factory = new ConnectionFactory();
        factory.setHost(Endpoint.HOST);
        factory.setPort(port);
        factory.setAutomaticRecoveryEnabled(false);
        connection = factory.newConnection();
        channel = connection.createChannel();
        channel.basicQos(PREFETCH);
        acknowledgements = new RabbitAcknowledgements(channel::basicAck);
        if (mode == Mode.TRANSACTED) {
            channel.txSelect();
        } else if (mode == Mode.CONFIRMED) {
            channel.confirmSelect();
            channel.addConfirmListener(
                    (tag, multiple) -> settle(tag, multiple, Confirmation::onConfirmed),
                    (tag, multiple) -> settle(tag, multiple, send -> send.onFailed(new IOException("refused"))));
        }
    }

    private void settle(long tag, boolean multiple, Consumer<Confirmation> outcome) {
        Map<Long, Confirmation> settled = unconfirmed.subMap(multiple ? 0 : tag, true, tag, true);
        settled.values().forEach(outcome);
        settled.clear();
    }

    @Override
    public void prepareToSend(String queue) throws IOException {
        String name = queueType + "-" + queue;
        channel.queueDeclare(name, true, false, false, Map.of("x-queue-type", queueType));
        declaredNames.put(queue, name);
    }

    @Override
    public void prepareToReceive(String queue) throws IOException {
        prepareToSend(queue);
        BlockingQueue<Delivery> inbox = new LinkedBlockingQueue<>(); // Bounded by the prefetch.
        channel.basicConsume(declaredNames.get(queue), false, (tag, delivery) -> inbox.add(delivery), tag -> {});
        inboxes.put(queue, inbox);
    }

    @Override
    public void sendSync(String queue, byte[] body) throws IOException, InterruptedException, TimeoutException {
        publish(queue, MessageProperties.MINIMAL_PERSISTENT_BASIC, body);
        channel.waitForConfirmsOrDie(CONFIRM_TIMEOUT_MS);
    }

    @Override
    public void sendAsync(String queue, byte[] body, Confirmation confirmation) throws IOException {
        unconfirmed.put(channel.getNextPublishSeqNo(), confirmation);
        publish(queue, MessageProperties.MINIMAL_PERSISTENT_BASIC, body);
    }

    @Override
    public void sendExpress(String queue, byte[] body) throws IOException {
        publish(queue, MessageProperties.MINIMAL_BASIC, body);
    }

    @Override
    public void sendInTransaction(String queue, byte[] body) throws IOException {
        publish(queue, MessageProperties.MINIMAL_PERSISTENT_BASIC, body);
    }

    private void publish(String queue, BasicProperties properties, byte[] body) throws IOException {
        channel.basicPublish("", declaredNames.get(queue), properties, body);
    }

    @Override
    public int receive(String queue, int max, long timeoutMs, Consumer<byte[]> reader)
            throws IOException, InterruptedException {
        Delivery delivery = Objects.requireNonNull(inboxes.get(queue)).poll(timeoutMs, TimeUnit.MILLISECONDS);
        if (delivery == null) {
            return 0;
        }
        reader.accept(delivery.getBody());
        acknowledgements.add(delivery.getEnvelope().getDeliveryTag());
        if (mode != Mode.TRANSACTED && acknowledgements.waiting() == ACKNOWLEDGE_EVERY) {
            acknowledgements.flush();
        }
        return 1;
    }

    @Override
    public void commit() throws IOException {
        acknowledgements.flush();
        channel.txCommit();
    }

    @Override
    public void close() throws IOException, TimeoutException {
        if (mode != Mode.TRANSACTED) {
            acknowledgements.flush();
        }
        channel.close();
        connection.close();
    }
}
