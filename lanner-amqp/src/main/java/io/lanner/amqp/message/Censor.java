package io.lanner.amqp.message;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import java.util.Arrays;

/**
 * Watches one message leave. Any sender can choose the bytes that an {@link Original} and a typed body are made of, and could
 * hide in them a second set of annotations or properties, to pass for those that were checked. From where a message stops
 * being well-formed, its bytes become ones that no decoder takes.
 */
final class Censor {
    private static final byte RESERVED_FORMAT = (byte) 0xFF;

    /** More than a section's descriptor can have. */
    private static final int DESCRIPTOR_BYTES = 48;

    private final Shape shape = new Shape();
    private final Encoder start = new Encoder(DESCRIPTOR_BYTES);
    private final long checkedBytes;
    private long passed;
    private int lastCode;
    private boolean knowsSection;
    private boolean spoilt;

    /** All that comes before the body has to begin within {@code checkedBytes}. */
    Censor(long checkedBytes) {
        this.checkedBytes = checkedBytes;
    }

    /** Changes them in place. */
    Bytes pass(Bytes bytes) {
        int at = bytes.offset();
        int end = at + bytes.length();
        try {
            while (at < end && !spoilt) {
                if (shape.isBetweenValues() || !knowsSection) {
                    checkSection(new Bytes(bytes.array(), at, Math.min(DESCRIPTOR_BYTES, end - at)));
                }
                int next = shape.take(bytes.array(), at, end);
                passed += next - at;
                at = next;
            }
        } catch (MessageQueueException malformed) {
            spoilt = true;
        }
        Arrays.fill(bytes.array(), at, end, RESERVED_FORMAT);
        return bytes;
    }

    private void checkSection(Bytes more) {
        if (shape.isBetweenValues()) {
            start.clear();
        }
        int code = SectionHead.codeOf(start.putRaw(more).bytes());
        knowsSection = code != 0;
        if (knowsSection) {
            if (!SectionHead.mayFollow(lastCode, code) || (code < SectionHead.DATA && passed >= checkedBytes)) {
                throw Codec.malformed("its sections are out of order");
            }
            lastCode = code;
        }
    }
}
