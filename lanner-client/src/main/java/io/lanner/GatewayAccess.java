package io.lanner;

import io.lanner.core.MessageId;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Properties;
import io.lanner.core.wire.Sender;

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
        return new Message(
                Body.Ciphertext.of(new Body.InMemory(envelope.inlineBody()), envelope),
                envelope.properties(),
                delivery.priority(),
                envelope.express(),
                envelope.terms(),
                null,
                new Message.Arrival(queue, delivery, envelope, 0, 0));
    }

    /** As {@link Properties} describes it. */
    public static Bytes originalOf(Message message) {
        return message.properties().original();
    }

    public static Message build(MessageBuilder builder, Bytes original) {
        return builder.original(original).build();
    }
}
