package io.lanner.connectors.jms;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.ProducerPosition;
import io.lanner.Transaction;
import io.lanner.connectors.Bodies;
import io.lanner.connectors.Shift;
import io.lanner.connectors.UnconvertibleException;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.gateway.connector.Option;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;

/** Puts the provider's messages in a queue. */
final class Inward {
    private static final long FIRST_WAIT_MS = 500;

    /** Some providers make a round trip for each receive that does not wait at all. */
    private static final long NEXT_WAIT_MS = 2;

    private static final long BATCH_BYTES = 4 << 20;
    private static final Duration RETRY = Duration.ofSeconds(1);
    private static final ProducerPosition SEEN = new ProducerPosition(1, 0);

    /** The key is null where a repeat cannot happen, or cannot be known. */
    private record Taken(Message message, @Nullable String key) {}

    private final Shift shift;
    private final Link link;
    private final MessageQueue queue;
    private final MessageProducer parking;
    private final MessageConsumer consumer;
    private final long batchBytes;

    Inward(Shift shift, Link link) throws JMSException {
        this.shift = shift;
        this.link = link;
        this.queue = shift.queue();
        String destination = shift.connector().get(Option.DESTINATION);
        // Now, since a failure in the middle of a batch would use up its messages' delivery attempts.
        this.parking = link.session()
                .createProducer(link.session()
                        .createQueue(shift.connector().find(Option.PARK).orElse(destination + ".PARKED")));
        queue.checkDestination();
        // A batch enters whole, so it must not be more than an empty queue takes.
        this.batchBytes = queue.path().startsWith("./")
                ? Math.min(BATCH_BYTES, queue.info().settings().quota() / 4)
                : BATCH_BYTES;
        this.consumer = link.session().createConsumer(link.session().createQueue(destination));
    }

    void run(int most) throws JMSException, XAException, InterruptedException {
        while (shift.pause(Duration.ZERO)) {
            link.begin();
            List<Taken> batch = new ArrayList<>();
            if (gather(most, batch) == 0) {
                link.finishEmpty();
            } else {
                if (!store(batch)) {
                    return;
                }
                link.commit();
            }
            shift.report("");
        }
    }

    /** Returns how many it has received, those that it has parked included. */
    private int gather(int most, List<Taken> batch) throws JMSException {
        int count = 0;
        Set<String> keys = new HashSet<>();
        for (long bytes = 0; count < most && bytes <= batchBytes; count++) {
            jakarta.jms.Message received = consumer.receive(count == 0 ? FIRST_WAIT_MS : NEXT_WAIT_MS);
            if (received == null) {
                break;
            }
            try {
                Message message = FromJms.convert(received, shift);
                String key = link.isExact() ? null : keyOf(received, message);
                // Two in one batch are two messages, however alike.
                batch.add(new Taken(message, key != null && keys.add(key) ? key : null));
                bytes += sizeOf(message);
            } catch (UnconvertibleException e) {
                park(received, e.reasonAt(shift));
            }
        }
        return count;
    }

    private static long sizeOf(Message message) {
        long bytes = message.bodySize() + Mapping.OVERHEAD_BYTES + message.extension().length;
        for (Map.Entry<String, String> header : message.headers().entrySet()) {
            bytes += 3L * (header.getKey().length() + header.getValue().length());
        }
        return bytes;
    }

    /** Not the id alone, which some providers let a program choose. */
    private @Nullable String keyOf(jakarta.jms.Message received, Message message) throws JMSException {
        String id = received.getJMSMessageID();
        return id == null
                ? null
                : Bodies.keyOf(
                        "jms",
                        List.of(shift.connector().name(), id, Long.toString(received.getJMSTimestamp())),
                        message.bodyBytes());
    }

    /** At the provider, since its body may be of no use here, or not to be had without running its classes. */
    private void park(jakarta.jms.Message message, String reason) throws JMSException {
        Map<String, Object> properties = new LinkedHashMap<>();
        for (String name : FromJms.propertyNamesOf(message)) {
            // Senders over other protocols can use names that this one refuses.
            properties.put(
                    name.matches("[A-Za-z]\\w*_\\w*") ? name : Mapping.propertyFor(name),
                    message.getObjectProperty(name));
        }
        properties.put(Mapping.REASON, reason);
        message.clearProperties();
        for (Map.Entry<String, Object> property : properties.entrySet()) {
            message.setObjectProperty(property.getKey(), property.getValue());
        }
        parking.send(message);
    }

    /** Tries until it is to stop, and then says so with false. Handing the batch back would use up the provider's delivery attempts. */
    private boolean store(List<Taken> batch) throws JMSException, XAException, InterruptedException {
        boolean prepared = false;
        while (true) {
            try (Transaction transaction = shift.manager().begin()) {
                for (Taken taken : batch) {
                    queue.send(taken.message(), transaction);
                    if (taken.key() != null) {
                        transaction.advance(queue, taken.key(), ProducerPosition.START, SEEN);
                    }
                }
                if (!prepared) { // As late as this, so that the queue manager takes the sends in meanwhile.
                    link.prepare();
                    prepared = true;
                }
                link.bindTo(transaction);
                transaction.commit();
                return true;
            } catch (MessageQueueException e) {
                if (e.code() == ErrorCode.POSITION_MISMATCH && batch.removeIf(this::isRepeat)) {
                    continue;
                } else if (e.code() == ErrorCode.POSITION_MISMATCH
                        || e.outcome() == MessageQueueException.Outcome.UNKNOWN) {
                    throw e;
                }
                shift.report(e.getMessage());
                if (!shift.pause(RETRY)) {
                    return false;
                }
            }
        }
    }

    private boolean isRepeat(Taken taken) {
        return taken.key() != null && queue.position(taken.key()).count() > 0;
    }
}
