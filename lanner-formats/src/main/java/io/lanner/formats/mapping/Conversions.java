package io.lanner.formats.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.Texts;
import io.lanner.formats.dotnet.Scalar;
import io.lanner.formats.dotnet.ScalarValue;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns single values from .NET's types into Java's and back. A value that would change is refused. */
public final class Conversions {
    private static final Map<Class<?>, Scalar> SCALARS = new HashMap<>();

    static {
        // Signed types come before the unsigned ones that share their Java types.
        for (Scalar scalar : Scalar.values()) {
            SCALARS.putIfAbsent(scalar.javaType(), scalar);
        }
        SCALARS.putAll(Map.of(
                boolean.class, Scalar.BOOLEAN,
                byte.class, Scalar.SBYTE,
                short.class, Scalar.INT16,
                int.class, Scalar.INT32,
                long.class, Scalar.INT64,
                float.class, Scalar.SINGLE,
                double.class, Scalar.DOUBLE,
                char.class, Scalar.CHAR));
        List.of(Instant.class, LocalDateTime.class, LocalDate.class)
                .forEach(type -> SCALARS.put(type, Scalar.DATE_TIME));
    }

    private Conversions() {}

    /** The .NET type that a Java type stands for by default, if it holds a single value. */
    public static @Nullable Scalar scalarOf(Class<?> type) {
        return SCALARS.get(type);
    }

    /** Whether some values of the one type are values of the other. */
    public static boolean related(Scalar one, Scalar other) {
        return one.javaType() == other.javaType()
                || (isNumber(one) && isNumber(other))
                || (isTime(one) && isTime(other));
    }

    private static boolean isNumber(Scalar scalar) {
        return Number.class.isAssignableFrom(scalar.javaType());
    }

    private static boolean isTime(Scalar scalar) {
        return scalar == Scalar.DATE_TIME || scalar == Scalar.DATE_TIME_OFFSET;
    }

    /** A value that was read, as the type that the receiver declared. */
    public static Object toJava(Object value, Class<?> type) {
        if (type.isInstance(value)) {
            return value;
        }
        Scalar from = scalarOf(value.getClass());
        Scalar to = scalarOf(type);
        if (from == null || to == null || !related(from, to)) {
            throw new Refusal("a " + value.getClass().getSimpleName() + " does not fit " + type.getTypeName());
        } else if (isTime(to)) {
            return Times.convert(value, type);
        }
        return from == to ? value : Numbers.convert((Number) value, to);
    }

    /** A value to be written, as the scalar's own Java type and within .NET's range. */
    public static Object toDotNet(Object value, Scalar scalar) {
        Object converted = toJava(value instanceof ScalarValue typed ? typed.value() : value, scalar.javaType());
        if (converted instanceof Number number) {
            return Numbers.withinRange(number, scalar);
        } else if (converted instanceof Duration span) {
            return Times.spanOf(Times.ticksOf(span));
        }
        return isTime(scalar) ? Times.convert(Times.withinRange(converted), scalar.javaType()) : converted;
    }

    /** For formats that hold a character as its number. */
    public static char toChar(Number code) {
        return (char) ((Number) toDotNet(code, Scalar.UINT16)).intValue();
    }

    /** Refuses half of a surrogate pair, which an encoder would replace with a question mark. */
    public static byte[] utf8(String text) {
        if (!Texts.isWhole(text)) {
            throw new Refusal("a text holds half of a surrogate pair");
        }
        return text.getBytes(UTF_8);
    }

    /** Refuses bytes that are not of the character set. */
    public static String decode(byte[] bytes, int offset, int length, Charset charset) {
        String text = new String(bytes, offset, length, charset);
        try {
            // The fast decoder leaves this mark for bad bytes, and only then is the strict one needed.
            return text.indexOf('\uFFFD') < 0
                    ? text
                    : charset.newDecoder()
                            .decode(ByteBuffer.wrap(bytes, offset, length))
                            .toString();
        } catch (CharacterCodingException e) {
            throw new Refusal("its text is not valid " + charset.name(), e);
        }
    }
}
