package io.lanner.fuzz;

import io.lanner.GatewayAccess;
import io.lanner.Message;
import io.lanner.core.MessageId;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.LookupIds;
import io.lanner.core.wire.Provenance;
import io.lanner.core.wire.Sender;
import io.lanner.gateway.Found;
import java.util.UUID;

/** Makes a message look as it would after a way through a queue. */
public final class Received {
    private static final MessageId ID = new MessageId(new UUID(1, 2), 1);

    private Received() {}

    public static Found found(Message message, Bytes body, int earlierDeliveries) {
        Bytes stored = GatewayAccess.encode("orders", message, ID, Sender.OWNER, 0, body, 0, body.length())
                .message();
        Envelope envelope = Envelope.decode(stored);
        Delivery delivery = new Delivery(
                LookupIds.of(envelope.priority(), 1),
                0,
                earlierDeliveries,
                true,
                true,
                0,
                0,
                0,
                Provenance.HERE,
                stored);
        return new Found(1, false, false, envelope, GatewayAccess.decode(1, delivery, envelope));
    }
}
