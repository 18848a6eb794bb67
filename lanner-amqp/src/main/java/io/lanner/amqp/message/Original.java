package io.lanner.amqp.message;

import io.lanner.GatewayAccess;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.gateway.Found;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An AMQP message without its payload, which is stored as Lanner's body. The two together give back the sender's bytes.
 *
 * <pre>
 * protocol (1)   priority (1)   header   count (4)   for each segment: framing, payload length (4)
 * </pre>
 *
 * @param priority Lanner's, as it was made from the header
 * @param header that section, which alone may change on the way
 */
record Original(int priority, Bytes header, List<Segment> segments) {
    private static final int AMQP = 1;

    /** Bytes to send as they are, and how much of the payload follows them. */
    record Segment(Bytes framing, int payloadBytes) {}

    Bytes encode() {
        return new Encoder(256)
                .putByte(AMQP)
                .putByte(priority)
                .putBytes(header)
                .putList(
                        segments,
                        (segment, out) -> out.putBytes(segment.framing()).putInt(segment.payloadBytes()))
                .bytes();
    }

    /** Null for a message that did not come by AMQP, or has been changed since. */
    static @Nullable Original of(Found found) {
        Decoder in = new Decoder(GatewayAccess.originalOf(found.message()));
        try {
            if (!in.hasMore() || in.getByte() != AMQP) {
                return null;
            }
            Original original = new Original(
                    in.getByte(), in.getBytes(), in.getList(each -> new Segment(each.getBytes(), each.getInt())));
            long payload = 0;
            for (Segment segment : original.segments) {
                payload += Integer.toUnsignedLong(segment.payloadBytes());
            }
            return payload == found.bodyLength() && !original.segments.isEmpty() ? original : null;
        } catch (MessageQueueException notOurs) {
            return null;
        }
    }
}
