package io.lanner.fuzz;

import static io.lanner.fuzz.Claims.same;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.trigger.Condition;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** The check for an encoding of Lanner's own: input is refused, or gives a value that survives encoding and decoding. */
public record RoundTrip<T>(Function<Bytes, T> decode, Function<T, Bytes> encode) implements Subject.Check<byte[]> {
    @Override
    public boolean accepts(byte[] input) throws IllegalAccessException {
        // A view, so that a decoder which forgets the offset is caught.
        byte[] padded = new byte[input.length + 2];
        System.arraycopy(input, 0, padded, 1, input.length);
        T value;
        try {
            value = decode.apply(new Bytes(padded, 1, input.length));
        } catch (MessageQueueException e) {
            return Claims.refused(e);
        }
        same(contentOf(value), contentOf(decode.apply(encode.apply(value))));
        return true;
    }

    public static Bytes encoded(Consumer<Encoder> content) {
        Encoder out = new Encoder(64);
        content.accept(out);
        return out.bytes();
    }

    /** Field by field, since {@link Bytes} has no equals. */
    private static Object contentOf(Object value) throws IllegalAccessException {
        List<Object> parts = new ArrayList<>();
        if (value instanceof Bytes bytes) {
            return HexFormat.of().formatHex(bytes.toArray());
        } else if (value instanceof Optional<?> optional) {
            return contentOf(optional.orElse(null));
        } else if (value instanceof Map<?, ?> map) {
            return map;
        } else if (value instanceof Collection<?> items) {
            for (Object item : items) {
                parts.add(contentOf(item));
            }
            return parts;
        } else if (value == null || value instanceof Enum || !hasFieldsToCompare(value.getClass())) {
            return value;
        }
        parts.add(value.getClass().getSimpleName());
        for (Field field : value.getClass().getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                field.setAccessible(true);
                parts.add(contentOf(field.get(value)));
            }
        }
        return parts;
    }

    /** A condition holds a lambda, and has an equals that leaves it out. */
    private static boolean hasFieldsToCompare(Class<?> type) {
        return type.getName().startsWith("io.lanner.") && type != Condition.class;
    }
}
