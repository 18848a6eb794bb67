package io.lanner.formats.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.formats.dotnet.Scalar;
import io.lanner.formats.mapping.Conversions;
import io.lanner.formats.mapping.FixedWidth;
import io.lanner.formats.mapping.Numbers;
import io.lanner.formats.mapping.Refusal;
import io.lanner.formats.mapping.Times;
import java.nio.ByteBuffer;

/** Reads the primitives of a stream. Running out of bytes throws {@link BufferUnderflowException}. */
final class Input {
    /** A generic type's name repeats the full names of its arguments. */
    private static final int MAX_NAME_BYTES = 16 << 10;

    private final ByteBuffer bytes;

    Input(byte[] body) {
        bytes = FixedWidth.over(body);
    }

    int remaining() {
        return bytes.remaining();
    }

    int unsignedByte() {
        return Byte.toUnsignedInt(bytes.get());
    }

    int int32() {
        return bytes.getInt();
    }

    /** Checks that so many things, of at least a byte each, can follow. */
    int checkCount(long count) {
        if (count < 0 || count > remaining()) {
            throw new Refusal("it claims a length that its bytes cannot hold");
        }
        return (int) count;
    }

    byte[] bytes(int count) {
        byte[] result = new byte[checkCount(count)];
        bytes.get(result);
        return result;
    }

    String string() {
        return text(length());
    }

    String name() {
        int length = length();
        if (length > MAX_NAME_BYTES) {
            throw new Refusal("a name has more than " + MAX_NAME_BYTES + " bytes");
        }
        return text(length);
    }

    /** Seven bits to a byte, the lowest first. */
    private int length() {
        long length = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += 7) {
            int next = unsignedByte();
            length |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return checkCount(length);
            }
        }
        throw Nrbf.malformed("a length does not end");
    }

    private String text(int length) {
        int start = bytes.position();
        bytes.position(start + checkCount(length));
        return Conversions.decode(bytes.array(), start, length, UTF_8);
    }

    /** Counts UTF-16 units, which come as UTF-8: a sequence of four bytes is two of them. */
    String chars(int count) {
        int start = bytes.position();
        int length = 0;
        for (int units = 0; units < count; ) {
            checkCount(length + 1L);
            int lead = Byte.toUnsignedInt(bytes.get(start + length));
            length += lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
            units += lead < 0xF0 ? 1 : 2;
        }
        String text = text(length);
        if (text.length() != count) {
            throw Nrbf.malformed("a character is cut in half");
        }
        return text;
    }

    Object primitive(Scalar scalar) {
        return switch (scalar) {
            case CHAR -> chars(1).charAt(0);
            case DECIMAL -> Numbers.parse(string());
            case TIME_SPAN -> Times.spanOf(bytes.getLong());
            case DATE_TIME -> DateData.unpack(bytes.getLong());
            default -> FixedWidth.get(scalar, bytes);
        };
    }
}
