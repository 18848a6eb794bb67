package io.lanner.amqp.message;

import io.lanner.core.wire.Bytes;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;

/**
 * Refuses a value with a descriptor that has parts of its own, which AMQP reserves. protonj2 follows those past its limit on
 * depth, in quadratic time. Like protonj2, this goes by a list's count and not by its size.
 */
final class Descriptors {
    private static final int DESCRIBED = 0x00;
    private static final int FIRST_WITH_CONTENT = 0x50;
    private static final int FIRST_COMPOUND = 0xC0;
    private static final int FIRST_ARRAY = 0xE0;

    /** Well past the codec's own limit. */
    private static final int DEPTH = 256;

    private Descriptors() {}

    static void check(Bytes value) {
        ByteBuffer in = ByteBuffer.wrap(value.array(), value.offset(), value.length());
        try {
            skipContent(format(in), in, 0);
        } catch (BufferUnderflowException endsTooSoon) {
            // The codec says so.
        }
    }

    private static int format(ByteBuffer in) {
        int format = in.get() & 0xFF;
        for (int depth = 0; format == DESCRIBED; depth++) {
            int descriptor = in.get() & 0xFF;
            if (descriptor == DESCRIBED || descriptor >= FIRST_COMPOUND) {
                throw Codec.malformed("a descriptor is not a simple value");
            }
            skipContent(descriptor, in, depth);
            format = in.get() & 0xFF;
        }
        return format;
    }

    private static void skipContent(int format, ByteBuffer in, int depth) {
        if (depth > DEPTH) {
            throw Codec.malformed("it nests too deep");
        }
        long size = SectionHead.contentBytes(format, in);
        if (format < FIRST_COMPOUND) {
            SectionHead.skip(in, size);
            return;
        }
        long count = SectionHead.contentBytes(format, in); // It is as wide as the size.
        if (format < FIRST_ARRAY) {
            for (long i = 0; i < count; i++) {
                skipContent(format(in), in, depth + 1);
            }
            return;
        }
        int element = format(in);
        for (long i = 0; i < count && element >= FIRST_WITH_CONTENT; i++) {
            skipContent(element, in, depth + 1);
        }
    }
}
