package io.lanner.connectors.jms;

import io.lanner.GatewayAccess;
import io.lanner.Message;
import io.lanner.Transaction;
import io.lanner.connectors.Drain;
import io.lanner.connectors.Shift;
import io.lanner.connectors.UnconvertibleException;
import io.lanner.gateway.connector.Option;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import java.util.List;
import javax.transaction.xa.XAException;

/** Sends a queue's messages to the provider. */
final class Outward {
    private final Shift shift;
    private final Link link;
    private final MessageProducer producer;

    Outward(Shift shift, Link link) throws JMSException {
        this.shift = shift;
        this.link = link;
        this.producer = link.session()
                .createProducer(link.session().createQueue(shift.connector().get(Option.DESTINATION)));
    }

    void run(int batch) throws Exception {
        Drain.run(shift, batch, this::send);
    }

    private void send(List<Message> messages, Transaction transaction) throws JMSException, XAException {
        link.begin();
        for (Message message : messages) {
            try {
                UnconvertibleException.checkSize(message.bodySize(), shift);
                producer.send(
                        ToJms.convert(message, link.session()),
                        message.isExpress() ? DeliveryMode.NON_PERSISTENT : DeliveryMode.PERSISTENT,
                        Mapping.priorityInJms(message.priority()),
                        message.timeToBeReceived()
                                .map(left -> Math.max(1, left.toMillis()))
                                .orElse(jakarta.jms.Message.DEFAULT_TIME_TO_LIVE));
            } catch (UnconvertibleException e) {
                GatewayAccess.setAside(message, e.reasonAt(shift), transaction);
            }
        }
        link.prepare();
        link.bindTo(transaction);
        transaction.commit();
        link.commit();
    }
}
