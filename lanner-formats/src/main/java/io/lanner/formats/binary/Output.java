package io.lanner.formats.binary;

import io.lanner.formats.dotnet.DotNetDateTime;
import io.lanner.formats.dotnet.Scalar;
import io.lanner.formats.mapping.Conversions;
import io.lanner.formats.mapping.FixedWidth;
import io.lanner.formats.mapping.Limits;
import io.lanner.formats.mapping.Times;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;

/** Writes the primitives of a stream. */
final class Output {
    /** The most that one primitive of fixed width takes. */
    private static final int SLACK = 16;

    private ByteBuffer bytes = FixedWidth.over(new byte[512]);

    Output unsignedByte(int value) {
        room(1).put((byte) value);
        return this;
    }

    Output int32(int value) {
        room(Integer.BYTES).putInt(value);
        return this;
    }

    void bytes(byte[] value) {
        room(value.length).put(value);
    }

    Output string(String text) {
        byte[] utf8 = Conversions.utf8(text);
        int length = utf8.length;
        for (; length >= 0x80; length >>>= 7) {
            unsignedByte(length | 0x80);
        }
        unsignedByte(length).bytes(utf8);
        return this;
    }

    void primitive(Scalar scalar, Object javaValue) {
        Object value = Conversions.toDotNet(javaValue, scalar);
        switch (scalar) {
            case CHAR -> bytes(Conversions.utf8(value.toString()));
            case DECIMAL -> string(((BigDecimal) value).toPlainString());
            case TIME_SPAN -> room(SLACK).putLong(Times.ticksOf((Duration) value));
            case DATE_TIME -> room(SLACK).putLong(DateData.pack((DotNetDateTime) value));
            default -> FixedWidth.put(scalar, value, room(SLACK));
        }
    }

    byte[] toBytes() {
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    private ByteBuffer room(int more) {
        if (bytes.remaining() < more) {
            int used = bytes.position();
            Limits.checkSize((long) used + more - SLACK);
            bytes = FixedWidth.over(Arrays.copyOf(bytes.array(), Math.max(2 * used, used + more)))
                    .position(used);
        }
        return bytes;
    }
}
