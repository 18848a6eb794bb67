package io.lanner.connectors.jms;

import io.lanner.gateway.json.Values;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The types of Jakarta Messaging's values, each with a text that gives it back exactly. */
enum Primitive {
    STRING(String.class),
    BOOLEAN(Boolean.class),
    BYTE(Byte.class),
    SHORT(Short.class),
    CHAR(Character.class),
    INT(Integer.class),
    LONG(Long.class),
    FLOAT(Float.class),
    DOUBLE(Double.class),
    BYTES(byte[].class);

    private final Class<?> type;

    Primitive(Class<?> type) {
        this.type = type;
    }

    /** Like the others, it throws an {@link IllegalArgumentException}. */
    static Primitive of(Object value) {
        return Stream.of(values())
                .filter(each -> each.type.isInstance(value))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "it holds a " + value.getClass().getName()));
    }

    static Primitive named(String key) {
        return Values.named(Primitive.class, key);
    }

    String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    static String textOf(Object value) {
        return value instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : value.toString();
    }

    Object parse(String text) {
        return switch (this) {
            case STRING -> text;
            case BOOLEAN -> Values.oneOf(Map.of("true", true, "false", false), text);
            case BYTE -> Byte.valueOf(text);
            case SHORT -> Short.valueOf(text);
            case CHAR -> onlyCharOf(text);
            case INT -> Integer.valueOf(text);
            case LONG -> Long.valueOf(text);
            case FLOAT -> Float.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case BYTES -> Base64.getDecoder().decode(text);
        };
    }

    private static Character onlyCharOf(String text) {
        if (text.length() != 1) {
            throw new IllegalArgumentException("a char has one character");
        }
        return text.charAt(0);
    }
}
