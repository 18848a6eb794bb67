package io.lanner.engine.state;

import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;

/**
 * How far a destination has taken a stream.
 *
 * @param lookupId of the last message, in its sender's outgoing queue
 * @param stampMs when the sender committed that message, which tells it from another with the same lookup id
 * @param accepted how many messages have entered the destination queue
 * @param forgotten up to this lookup id, some messages were refused and it is no longer known which
 */
public record Position(long lookupId, long stampMs, long accepted, long forgotten) {
    public static final Position START = new Position(0, 0, 0, 0);

    public void encode(Encoder out) {
        out.putLong(lookupId).putLong(stampMs).putLong(accepted).putLong(forgotten);
    }

    public static Position decode(Decoder in) {
        return new Position(in.getLong(), in.getLong(), in.getLong(), in.getLong());
    }
}
