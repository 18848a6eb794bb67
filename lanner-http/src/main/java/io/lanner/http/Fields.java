package io.lanner.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.QueueOptions;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Bytes;
import io.lanner.gateway.json.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Named values from a query, from {@code Lanner-*} headers or from a JSON object. They are asked for by their names in JSON. Each
 * is taken once, and {@link #finish} refuses those that are left, so that a slip in a name cannot drop a setting.
 */
final class Fields {
    private enum Source {
        QUERY,
        HEADERS,
        JSON
    }

    private static final String PREFIX = "Lanner-";

    private final Source source;
    private final String place;
    private final Map<String, Object> values;
    private final List<String> asked = new ArrayList<>();

    private Fields(Source source, String place, Map<String, Object> values) {
        this.source = source;
        this.place = place;
        this.values = values;
    }

    static Fields ofQuery(@Nullable String query) {
        try {
            return new Fields(Source.QUERY, "", new LinkedHashMap<>(Percent.decodePairs(query == null ? "" : query)));
        } catch (IllegalArgumentException e) {
            throw Problem.invalid("in the query, " + e.getMessage());
        }
    }

    static Fields ofHeaders(Iterable<Map.Entry<String, String>> headers) {
        Map<String, Object> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Map.Entry<String, String> header : headers) {
            String name = header.getKey();
            if (name.regionMatches(true, 0, PREFIX, 0, PREFIX.length())
                    && values.put(name, header.getValue()) != null) {
                throw Problem.invalid("the header " + name + " is given twice");
            }
        }
        return new Fields(Source.HEADERS, "", values);
    }

    /** An empty body counts as an empty object. */
    static Fields ofJson(Bytes body) {
        return new Fields(Source.JSON, "", body.length() == 0 ? new HashMap<>() : Json.parseObject(body));
    }

    /** {@code correlationId} is {@code Lanner-Correlation-Id}. */
    static String headerOf(String name) {
        StringBuilder header = new StringBuilder(PREFIX).append(Character.toUpperCase(name.charAt(0)));
        for (int i = 1; i < name.length(); i++) {
            header.append(Character.isUpperCase(name.charAt(i)) ? "-" : "").append(name.charAt(i));
        }
        return header.toString();
    }

    boolean isEmpty() {
        return values.isEmpty();
    }

    /** Even as a null, which must not be taken for "all". */
    boolean has(String name) {
        return values.containsKey(name);
    }

    /** The same for the same values, however they were spaced. Ask before any is taken. */
    String fingerprint() {
        return UUID.nameUUIDFromBytes(values.toString().getBytes(UTF_8)).toString();
    }

    Optional<String> text(String name) {
        return parsed(name, Function.identity());
    }

    <T> Optional<T> parsed(String name, Function<String, T> parser) {
        return take(name, value -> parser.apply(as(String.class, "a string", value)));
    }

    String required(String name) {
        return required(name, Values::notEmpty);
    }

    <T> T required(String name, Function<String, T> parser) {
        return parsed(name, parser).orElseThrow(() -> missing(name));
    }

    /** In its standard form. */
    String address(String name) {
        return required(name, text -> Address.parse(text).toString());
    }

    Optional<Long> number(String name, long least, long most) {
        return take(name, value -> Values.number(scalar(Number.class, "a number", value), least, most));
    }

    Optional<Integer> integer(String name) {
        return number(name, Integer.MIN_VALUE, Integer.MAX_VALUE).map(Long::intValue);
    }

    Optional<Boolean> flag(String name) {
        return take(
                name,
                value -> Values.oneOf(
                        Map.of("true", true, "false", false), scalar(Boolean.class, "true or false", value)));
    }

    /** In JSON it is milliseconds, and its name ends in {@code Ms}. Elsewhere it has a unit. */
    Optional<Duration> duration(String name) {
        return source == Source.JSON
                ? number(name + "Ms", 0, Long.MAX_VALUE).map(Duration::ofMillis)
                : parsed(name, Values::duration);
    }

    /** In JSON its name ends in {@code Base64}. */
    Optional<byte[]> bytes(String name) {
        return parsed(source == Source.JSON ? name + "Base64" : name, Base64.getDecoder()::decode);
    }

    /** A number of bytes, or a null for none. */
    Optional<Long> quota(String name) {
        values.replace(name, Json.Literal.NULL, QueueOptions.NO_QUOTA);
        return number(name, 0, Long.MAX_VALUE);
    }

    /** In JSON an object of strings, and elsewhere {@code name=value&...}. */
    Map<String, String> pairs(String name) {
        return takeRaw(name, value -> {
                    if (source != Source.JSON) {
                        return Percent.decodePairs(value.toString());
                    }
                    Map<String, String> pairs = new LinkedHashMap<>();
                    members(value)
                            .forEach((key, each) -> pairs.put(key, as(String.class, "an object of strings", each)));
                    return pairs;
                })
                .orElse(Map.of());
    }

    <T> List<T> strings(String name, Function<String, T> parser) {
        return elements(name, (each, index) -> parser.apply(as(String.class, "an array of strings", each)));
    }

    <T> List<T> objects(String name, Function<Fields, T> reader) {
        return elements(name, (each, index) -> {
            Fields fields = new Fields(source, place + name + "[" + index + "].", members(each));
            T result = blame("the JSON object " + place + name + "[" + index + "]", () -> reader.apply(fields));
            fields.finish();
            return result;
        });
    }

    private <T> List<T> elements(String name, BiFunction<Object, Integer, T> reader) {
        return take(name, value -> {
                    List<?> array = as(List.class, "an array", value);
                    if (array.size() > Limits.BATCH_MESSAGES) {
                        throw new IllegalArgumentException(
                                "it may have at most " + Limits.BATCH_MESSAGES + " elements");
                    }
                    return IntStream.range(0, array.size())
                            .mapToObj(index -> reader.apply(array.get(index), index))
                            .toList();
                })
                .orElse(List.of());
    }

    void finish() {
        if (!values.isEmpty()) {
            throw Problem.invalid(describe(values.keySet().iterator().next()) + " is unknown; "
                    + (asked.isEmpty() ? "this request takes none" : "the known ones are " + String.join(", ", asked)));
        }
    }

    Problem missing(String name) {
        return Problem.invalid(describe(name) + " is missing"
                + (values.isEmpty()
                        ? ""
                        : "; given: " + values.keySet().stream().limit(10).collect(Collectors.joining(", "))));
    }

    private <T> Optional<T> take(String name, Function<Object, T> reader) {
        return takeRaw(
                name, value -> reader.apply(source == Source.HEADERS ? Percent.decode(value.toString()) : value));
    }

    private <T> Optional<T> takeRaw(String name, Function<Object, T> reader) {
        String key = source == Source.HEADERS ? headerOf(name) : name;
        asked.add(key);
        Object value = values.remove(key);
        return value == null || value == Json.Literal.NULL
                ? Optional.empty()
                : Optional.of(blame(describe(key), () -> reader.apply(value)));
    }

    private static <T> T blame(String culprit, Supplier<T> step) {
        try {
            return step.get();
        } catch (IllegalArgumentException e) {
            throw Problem.invalid(culprit + ": " + e.getMessage());
        } catch (MessageQueueException e) {
            throw Problem.of(new MessageQueueException(e.code(), culprit + ": " + e.getMessage()));
        }
    }

    private String describe(String key) {
        return switch (source) {
            case QUERY -> "the query parameter " + key;
            case HEADERS -> "the header " + key;
            case JSON -> "the JSON field " + place + key;
        };
    }

    private String scalar(Class<?> type, String expected, Object value) {
        return (source == Source.JSON ? as(type, expected, value) : value).toString();
    }

    @SuppressWarnings("unchecked") // The parser makes no other kind of map.
    private static Map<String, Object> members(Object value) {
        return as(Map.class, "an object", value);
    }

    private static <T> T as(Class<T> type, String expected, Object value) {
        if (!type.isInstance(value)) {
            throw new IllegalArgumentException("it has to be " + expected);
        }
        return type.cast(value);
    }
}
