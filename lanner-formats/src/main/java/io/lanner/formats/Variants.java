package io.lanner.formats;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.lanner.formats.dotnet.DotNetDateTime;
import io.lanner.formats.dotnet.Scalar;
import io.lanner.formats.dotnet.ScalarValue;
import io.lanner.formats.mapping.Conversions;
import io.lanner.formats.mapping.FixedWidth;
import io.lanner.formats.mapping.Limits;
import io.lanner.formats.mapping.Refusal;
import io.lanner.formats.mapping.Times;
import java.math.BigDecimal;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The bodies of ActiveXMessageFormatter: one bare value, whose COM variant type is the message's body type. */
final class Variants {
    @SuppressWarnings("ArrayRecordComponent") // Only passed on, never compared.
    record Variant(int type, byte[] bytes) {}

    private static final int NULL = 1;
    private static final int CURRENCY = 6;
    private static final int DATE = 7;
    private static final int BSTR = 8;
    private static final int BOOL = 11;
    private static final int I1 = 16;
    private static final int ASCII = 30;
    private static final int UNICODE = 31;
    private static final int STREAMED_OBJECT = 68;
    private static final int STORED_OBJECT = 69;
    private static final int BYTES = 0x1011;
    private static final int CURRENCY_SCALE = 4;

    private static final Map<Integer, Scalar> FIXED_WIDTH = Map.of(
            2,
            Scalar.INT16,
            3,
            Scalar.INT32,
            4,
            Scalar.SINGLE,
            5,
            Scalar.DOUBLE,
            17,
            Scalar.BYTE,
            18,
            Scalar.UINT16,
            19,
            Scalar.UINT32,
            20,
            Scalar.INT64,
            21,
            Scalar.UINT64,
            72,
            Scalar.GUID);

    private Variants() {}

    static boolean isKnown(int type) {
        return switch (type) {
            case NULL, CURRENCY, DATE, BOOL, I1, BYTES -> true;
            default -> isText(type) || isComObject(type) || FIXED_WIDTH.containsKey(type);
        };
    }

    static boolean isText(int type) {
        return type == BSTR || type == ASCII || type == UNICODE;
    }

    static boolean mayHoldDocument(int type) {
        return isText(type) || type == BYTES;
    }

    private static boolean isComObject(int type) {
        return type == STREAMED_OBJECT || type == STORED_OBJECT;
    }

    static @Nullable Object read(int type, byte[] body) {
        if (isComObject(type)) {
            throw new Refusal("it is a COM object, which only its own class can load; ask for the bytes");
        } else if (type == BYTES || type == ASCII) {
            return type == BYTES ? body : Conversions.decode(body, 0, body.length, US_ASCII);
        }
        ByteBuffer bytes = FixedWidth.over(body);
        try {
            Object value = type == NULL ? null : value(type, bytes);
            if (!bytes.hasRemaining()) {
                return value;
            }
        } catch (BufferUnderflowException e) {
            throw wrongSize(type, body);
        }
        throw wrongSize(type, body);
    }

    private static Refusal wrongSize(int type, byte[] body) {
        return new Refusal("a value of variant type " + type + " cannot have " + body.length + " bytes");
    }

    private static Object value(int type, ByteBuffer bytes) {
        return switch (type) {
            case BSTR, UNICODE -> {
                String text = bytes.asCharBuffer().toString();
                bytes.position(text.length() * Character.BYTES);
                yield text;
            }
            // COM's own has two bytes, where .NET writes one.
            case BOOL -> (bytes.remaining() == 2 ? bytes.getShort() : bytes.get()) != 0;
            case CURRENCY -> BigDecimal.valueOf(bytes.getLong(), CURRENCY_SCALE);
            case DATE -> new DotNetDateTime(Times.timeOf(bytes.getLong()), DotNetDateTime.Kind.UNSPECIFIED);
            case I1 -> FixedWidth.get(Scalar.BYTE, bytes);
            default -> {
                Scalar scalar = FIXED_WIDTH.get(type);
                if (scalar == null) {
                    throw new Refusal("its body type, " + type + ", is not a variant type that .NET reads");
                }
                yield FixedWidth.get(scalar, bytes);
            }
        };
    }

    static Variant write(Object value) {
        if (value instanceof char[] chars) {
            return write(new String(chars));
        } else if (value instanceof Character c) {
            return write(Scalar.UINT16.of((int) c));
        }
        // There is no signed byte to write.
        Scalar scalar = value instanceof ScalarValue typed
                ? typed.type()
                : value instanceof Byte ? Scalar.BYTE : Conversions.scalarOf(value.getClass());
        if (scalar == null) {
            throw noVariant();
        }
        Object converted = Conversions.toDotNet(value, scalar);
        return switch (scalar) {
            case STRING -> text((String) converted);
            case CHAR -> write(converted);
            case BYTES, HEX_BYTES -> new Variant(BYTES, (byte[]) converted);
            case BOOLEAN -> new Variant(BOOL, new byte[] {(byte) ((Boolean) converted ? 0xFF : 0)});
            case DECIMAL -> fixed(CURRENCY, Scalar.INT64, currency((BigDecimal) converted));
            case DATE_TIME -> fixed(DATE, Scalar.INT64, ticks((DotNetDateTime) converted));
            default -> fixed(typeOf(scalar), scalar, converted);
        };
    }

    private static int typeOf(Scalar scalar) {
        return FIXED_WIDTH.entrySet().stream()
                .filter(entry -> entry.getValue() == scalar && scalar != Scalar.GUID)
                .findFirst()
                .orElseThrow(Variants::noVariant)
                .getKey();
    }

    private static Refusal noVariant() {
        return new Refusal("ActiveX bodies hold only a string, bytes, a boolean, a number or a LocalDateTime");
    }

    private static Variant text(String text) {
        Limits.checkSize((long) text.length() * Character.BYTES);
        ByteBuffer bytes = FixedWidth.over(new byte[text.length() * Character.BYTES]);
        bytes.asCharBuffer().put(text);
        return new Variant(UNICODE, bytes.array());
    }

    private static long currency(BigDecimal amount) {
        try {
            return amount.movePointRight(CURRENCY_SCALE).longValueExact();
        } catch (ArithmeticException e) {
            throw new Refusal("a currency value has at most 4 decimal places, and is below 922 trillion", e);
        }
    }

    private static long ticks(DotNetDateTime time) {
        if (time.moment().isPresent()) {
            throw new Refusal("an ActiveX date would lose its zone; send a LocalDateTime");
        }
        return Times.ticksOf(time.time());
    }

    private static Variant fixed(int type, Scalar scalar, Object value) {
        ByteBuffer bytes = FixedWidth.over(new byte[Long.BYTES]);
        FixedWidth.put(scalar, value, bytes);
        return new Variant(type, Arrays.copyOf(bytes.array(), bytes.position()));
    }
}
