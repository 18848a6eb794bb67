package io.lanner.amqp.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.wire.Bytes;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The start of one of a message's sections, which tells its kind and length without the rest.
 *
 * @param code its descriptor, such as {@link #DATA}
 * @param format the format code of its value
 * @param headBytes what comes before the value's content
 */
record SectionHead(int code, int format, int headBytes, long contentBytes) {
    static final int HEADER = 0x70;
    static final int DELIVERY_ANNOTATIONS = 0x71;
    static final int MESSAGE_ANNOTATIONS = 0x72;
    static final int PROPERTIES = 0x73;
    static final int DATA = 0x75;
    static final int SEQUENCE = 0x76;
    static final int VALUE = 0x77;
    static final int FOOTER = 0x78;

    private static final List<String> NAMES = List.of(
            "amqp:header:list",
            "amqp:delivery-annotations:map",
            "amqp:message-annotations:map",
            "amqp:properties:list",
            "amqp:application-properties:map",
            "amqp:data:binary",
            "amqp:amqp-sequence:list",
            "amqp:amqp-value:*",
            "amqp:footer:map");
    private static final int LONGEST_NAME =
            NAMES.stream().mapToInt(String::length).max().orElseThrow();

    private static final int DESCRIBED = 0x00;
    private static final int NULL = 0x40;
    private static final int SMALL_ULONG = 0x53;
    private static final int ULONG = 0x80;
    private static final int BINARY = 0xA0;
    private static final int STRING = 0xA1;
    private static final int SYMBOL = 0xA3;

    /** Tells a variable format with a four-byte length from its twin with one byte. */
    private static final int WIDE = 0x10;

    /** Null if the bytes end too soon to tell. */
    static @Nullable SectionHead of(Bytes bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes.array(), bytes.offset(), bytes.length());
        try {
            int code = descriptor(in);
            int format = in.get() & 0xFF;
            boolean described = format == DESCRIBED;
            while (format == DESCRIBED) {
                skip(in, contentBytes(in.get() & 0xFF, in));
                format = in.get() & 0xFF;
            }
            long content = contentBytes(format, in);
            return new SectionHead(code, described ? DESCRIBED : format, in.position() - bytes.offset(), content);
        } catch (BufferUnderflowException moreIsComing) {
            return null;
        }
    }

    /** The descriptor alone; 0 if the bytes end too soon to tell. */
    static int codeOf(Bytes bytes) {
        try {
            return descriptor(ByteBuffer.wrap(bytes.array(), bytes.offset(), bytes.length()));
        } catch (BufferUnderflowException moreIsComing) {
            return 0;
        }
    }

    /** Sections come in the order of their codes, with one kind of body, which alone may be in several. */
    static boolean mayFollow(int last, int code) {
        return code == last ? code == DATA || code == SEQUENCE : code > last && (last < DATA || code == FOOTER);
    }

    boolean isBody() {
        return code >= DATA && code <= VALUE;
    }

    boolean isText() {
        return code == VALUE && (format & ~WIDE) == STRING;
    }

    /** Whether its content means something without AMQP: bytes, text or nothing. */
    boolean isPlain() {
        return isText() || ((format & ~WIDE) == BINARY && code != SEQUENCE) || (code == VALUE && format == NULL);
    }

    private static int descriptor(ByteBuffer in) {
        if (in.get() != DESCRIBED) {
            throw Codec.malformed("it holds something that is not a section");
        }
        int format = in.get() & 0xFF;
        long code = -1;
        if (format == SMALL_ULONG || format == ULONG) {
            code = format == ULONG ? in.getLong() : in.get();
        } else if ((format & ~WIDE) == SYMBOL) {
            long length = contentBytes(format, in);
            if (length > LONGEST_NAME) {
                throw Codec.malformed("it has a section of an unknown kind");
            }
            int start = in.position();
            skip(in, length);
            code = HEADER + (long) NAMES.indexOf(new String(in.array(), start, (int) length, UTF_8));
        }
        if (code < HEADER || code > FOOTER) {
            throw Codec.malformed("it has a section of an unknown kind");
        }
        return (int) code;
    }

    /** A format code's upper half gives the width of the value, or of its length. */
    static int widthOf(int format) {
        int category = format >> 4;
        if (category < 4) {
            throw Codec.malformed("it has a value of an unknown format");
        }
        if (category < 0xA) {
            return category == 4 ? 0 : 1 << (category - 5);
        }
        return (format & WIDE) == 0 ? 1 : Integer.BYTES;
    }

    private static long contentBytes(int format, ByteBuffer in) {
        int width = widthOf(format);
        if (format < BINARY) {
            return width;
        }
        return width == 1 ? in.get() & 0xFF : Integer.toUnsignedLong(in.getInt());
    }

    private static void skip(ByteBuffer in, long bytes) {
        if (bytes > in.remaining()) {
            throw new BufferUnderflowException();
        }
        in.position(in.position() + (int) bytes);
    }
}
