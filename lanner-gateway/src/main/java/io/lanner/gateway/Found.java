package io.lanner.gateway;

import io.lanner.GatewayAccess;
import io.lanner.Message;
import io.lanner.core.MessageId;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Provenance;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Sender;
import io.lanner.core.wire.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * A message that a gate has read. If it is large, {@link #message} has an empty body.
 *
 * @param transactional whether its removal has to be a commit
 * @param expires whether its time to be received is running, as a dead letter's is not
 */
public record Found(int queue, boolean transactional, boolean expires, Envelope envelope, Message message) {
    private static final Envelope NO_CONTENT = new Envelope(
            new MessageId(new UUID(0, 0), 0),
            0,
            0,
            false,
            0,
            Terms.PLAIN,
            Sender.OWNER,
            Bytes.EMPTY,
            0,
            Bytes.EMPTY,
            Bytes.EMPTY);

    static List<Found> allOf(Reply.Messages reply) {
        List<Found> all = new ArrayList<>(reply.deliveries().size());
        for (Delivery delivery : reply.deliveries()) {
            Envelope envelope = Envelope.decode(delivery.message());
            all.add(new Found(
                    reply.queue(),
                    reply.transactional(),
                    delivery.remainingMs() != 0,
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

    /** Enough to settle it. The whole would keep its body in memory, with those of its batch. */
    public Found withoutContent() {
        Delivery place = new Delivery(lookupId(), 0, 0, false, false, 0, 0, 0, Provenance.HERE, Bytes.EMPTY);
        return new Found(queue, transactional, expires, NO_CONTENT, GatewayAccess.decode(queue, place, NO_CONTENT));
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
