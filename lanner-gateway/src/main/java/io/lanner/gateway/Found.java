package io.lanner.gateway;

import io.lanner.GatewayAccess;
import io.lanner.Message;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Reply;
import java.util.ArrayList;
import java.util.List;

/**
 * A message that a gate has read. If it is large, {@link #message} has an empty body.
 *
 * @param transactional whether its removal has to be a commit
 */
public record Found(int queue, boolean transactional, Envelope envelope, Message message) {
    static List<Found> allOf(Reply.Messages reply) {
        List<Found> all = new ArrayList<>(reply.deliveries().size());
        for (Delivery delivery : reply.deliveries()) {
            Envelope envelope = Envelope.decode(delivery.message());
            all.add(new Found(
                    reply.queue(),
                    reply.transactional(),
                    envelope,
                    GatewayAccess.decode(reply.queue(), delivery, envelope)));
        }
        return all;
    }

    static List<Operation> removals(List<Found> held) {
        List<Operation> removals = new ArrayList<>(held.size());
        held.forEach(found -> removals.add(found.removal()));
        return removals;
    }

    Operation removal() {
        return new Operation.Remove(queue, lookupId());
    }

    public long lookupId() {
        return message.lookupId();
    }

    /** Whether its body has to be fetched with {@link Gate#part}. */
    public boolean isLarge() {
        return envelope.hasSeparateBody();
    }

    public int bodyLength() {
        return envelope.bodyLength();
    }

    /** Empty if it is large. */
    public Bytes body() {
        return envelope.inlineBody();
    }
}
