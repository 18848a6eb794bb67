package io.lanner.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.Texts;
import io.lanner.core.wire.Bytes;
import io.lanner.gateway.json.JsonLines;
import io.vertx.core.buffer.Buffer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;

/** Reads and writes a request's JSON with the streaming API, since a mapper is slow to start. */
final class Json {
    /** Stands for a null, so that one can be told from a field that is missing. */
    enum Literal {
        NULL
    }

    private static final int DEPTH = 8;
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(JsonFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(DEPTH)
                    .maxTokenCount(Bounds.JSON_TOKENS)
                    .build())
            .build();

    private Json() {}

    /** Values are maps, lists, strings, numbers, booleans and {@link Literal#NULL}. */
    static Map<String, Object> parseObject(Bytes text) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), strictText(text))) {
            Map<String, Object> object = parser.nextToken() == JsonToken.START_OBJECT ? object(parser) : null;
            if (object == null || parser.nextToken() != null) {
                throw Problem.invalid("the body has to be one JSON object");
            }
            return object;
        } catch (JacksonException e) {
            throw Problem.invalid("the body's JSON cannot be read: "
                    + e.getOriginalMessage()
                            .replaceAll("token '.*?':", "token:")); // It may be a password that lacks its quotes.
        }
    }

    private static String strictText(Bytes text) {
        try {
            String decoded = UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(text.array(), text.offset(), text.length()))
                    .toString();
            return decoded.startsWith("\uFEFF") ? decoded.substring(1) : decoded; // Windows tools write that mark.
        } catch (CharacterCodingException e) {
            throw Problem.invalid("the body's JSON is not UTF-8");
        }
    }

    private static Map<String, Object> object(JsonParser parser) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (String name; (name = parser.nextName()) != null; ) {
            object.put(whole(name), value(parser, parser.nextToken()));
        }
        return object;
    }

    private static Object value(JsonParser parser, JsonToken token) {
        return switch (token) {
            case START_OBJECT -> object(parser);
            case START_ARRAY -> array(parser);
            case VALUE_STRING -> whole(parser.getString());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> Literal.NULL;
        };
    }

    /** An escape can give half of a character, in a name or a password too. */
    private static String whole(String text) {
        Texts.checkWhole(text, "a string in the body's JSON");
        return text;
    }

    private static List<Object> array(JsonParser parser) {
        List<Object> array = new ArrayList<>();
        for (JsonToken token; (token = parser.nextToken()) != JsonToken.END_ARRAY; ) {
            array.add(value(parser, token));
        }
        return array;
    }

    static Buffer render(JsonLines.Content content) {
        ByteArrayOutputStream out = new ByteArrayOutputStream(128);
        try {
            JsonLines.write(out, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Buffer.buffer(out.toByteArray());
    }

    /** An array of objects under a name. */
    static <T> JsonLines.Content list(String name, Iterable<T> items, Function<T, JsonLines.Content> view) {
        return json -> {
            json.writeArrayPropertyStart(name);
            for (T item : items) {
                json.writeStartObject();
                view.apply(item).writeTo(json);
                json.writeEndObject();
            }
            json.writeEndArray();
        };
    }

    static JsonLines.Content strings(String name, Iterable<?> items) {
        return json -> {
            json.writeArrayPropertyStart(name);
            items.forEach(item -> json.writeString(item.toString()));
            json.writeEndArray();
        };
    }
}
