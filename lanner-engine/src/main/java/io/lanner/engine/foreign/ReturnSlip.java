package io.lanner.engine.foreign;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What the final acknowledgment of a transactional message from MSMQ has to say. The message and then the acknowledgment keep it as their
 * {@code original}.
 *
 * @param address the queue that it goes to. A URL may have a query, which is no part of an address
 * @param source the queue manager that its stream names
 */
public record ReturnSlip(String address, UUID source, long sequence, long number, long previous) {
    /** AMQP has 1. */
    private static final int PROTOCOL = 2;

    public String queue() {
        return address.split("\\?", 2)[0];
    }

    public ReturnSlip to(String other) {
        return new ReturnSlip(other, source, sequence, number, previous);
    }

    public Bytes encode() {
        return new Encoder(128)
                .putByte(PROTOCOL)
                .putString(address)
                .putUuid(source)
                .putLong(sequence)
                .putLong(number)
                .putLong(previous)
                .bytes();
    }

    /** Null if it is none. */
    public static @Nullable ReturnSlip in(Bytes original) {
        Decoder in = new Decoder(original);
        try {
            return in.hasMore() && in.getByte() == PROTOCOL
                    ? new ReturnSlip(in.getString(), in.getUuid(), in.getLong(), in.getLong(), in.getLong())
                    : null;
        } catch (MessageQueueException madeUpByAClient) {
            return null;
        }
    }
}
