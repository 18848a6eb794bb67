package io.lanner;

import io.lanner.client.Session;
import io.lanner.core.Acknowledgment;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.Texts;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.Disposal;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.History;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Properties;
import io.lanner.core.wire.Provenance;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Selector;
import io.lanner.core.wire.Sender;
import java.util.List;
import java.util.UUID;

/** Turns messages into their encoding and back, for Lanner's gateways. Not part of the public API. */
public final class GatewayAccess {
    private GatewayAccess() {}

    /** The body is the given one, in place of the message's own; with an upload, the first {@code length} bytes of that. */
    public static Operation.Send encode(
            String path,
            Message message,
            MessageId id,
            Sender sender,
            int transaction,
            Bytes body,
            long upload,
            int length) {
        return Outbound.encode(
                        path,
                        message,
                        new Outbound.Stamp(id, System.currentTimeMillis(), sender, transaction),
                        body,
                        upload,
                        length)
                .send();
    }

    /** A body that travels apart is left out. */
    public static Message decode(int queue, Delivery delivery, Envelope envelope) {
        return new Message.Arrival(queue, delivery, envelope, 0, 0)
                .toMessage(new Body.InMemory(envelope.inlineBody()), null);
    }

    /** As {@link Properties} describes it. */
    public static Bytes originalOf(Message message) {
        return message.properties().original();
    }

    public static Message build(MessageBuilder builder, Bytes original) {
        return builder.original(original).build();
    }

    /** Peeks at a page. A large body stays in the queue until it is read, which fails if the message has gone by then. */
    public static List<Message> glance(MessageQueue queue, Selector selector, int most) {
        return queue.reader.look(selector, most, 0, Session.NO_ORIGIN).stream()
                .map(queue.reader::glance)
                .toList();
    }

    public static <T extends Reply> T call(QueueManager manager, Request request, Class<T> expected) {
        return manager.session.call(request, expected);
    }

    /** Has the transaction, which has received the message, move it to {@code ;poison}. */
    public static void setAside(Message message, String reason, Transaction transaction) {
        ((OpenTransaction) transaction)
                .dispose(
                        message.arrival(),
                        new Disposal(Disposal.Kind.MOVE, Feed.POISON, Texts.cut(reason, Limits.REASON_CHARS)));
    }

    /** Has an administrator's transaction make a dead letter of a message that was meant for that queue. */
    public static void deadLetter(Message message, MessageQueue destination, String reason, Transaction transaction) {
        long nowMs = System.currentTimeMillis();
        Provenance why = Provenance.HERE.with(
                destination.path(), Acknowledgment.RECEIVE_REJECTED, Texts.cut(reason, Limits.REASON_CHARS));
        ((OpenTransaction) transaction)
                .restore(
                        destination.manager.deadLetters().plain().path(),
                        message,
                        new Outbound.Stamp(new MessageId(UUID.randomUUID(), 1), nowMs, Sender.OWNER, 0),
                        new History(message.priority(), nowMs, 0, false, false, false, 0, 0, why));
    }

    /** One that came from a queue, holding nothing of its body. */
    public static Message withoutBody(Message message) {
        Message.Arrival arrival = message.arrival();
        Envelope envelope = arrival.envelope().detached();
        return decode(arrival.queue(), arrival.delivery().withMessage(Bytes.EMPTY), envelope);
    }
}
