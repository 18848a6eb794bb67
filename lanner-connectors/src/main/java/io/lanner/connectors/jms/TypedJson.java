package io.lanner.connectors.jms;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A map's or a stream's values as JSON. A text or a null stands as it is, and any other value as {@code {"int":"7"}}. */
final class TypedJson {
    private TypedJson() {}

    static byte[] write(Map<String, @Nullable Object> map) {
        Map<String, @Nullable Object> typed = new LinkedHashMap<>();
        map.forEach((name, value) -> typed.put(name, typed(value)));
        return JsonMapper.shared().writeValueAsBytes(typed);
    }

    static byte[] write(List<@Nullable Object> stream) {
        List<@Nullable Object> typed = new ArrayList<>();
        stream.forEach(value -> typed.add(typed(value)));
        return JsonMapper.shared().writeValueAsBytes(typed);
    }

    private static @Nullable Object typed(@Nullable Object value) {
        return value == null || value instanceof String
                ? value
                : Map.of(Primitive.of(value).key(), Primitive.textOf(value));
    }

    /** Throws an {@link IllegalArgumentException} unless it is an object, or else an array. */
    static JsonNode read(byte[] body, boolean object) {
        JsonNode root = JsonMapper.shared().readTree(body);
        if (!(object ? root.isObject() : root.isArray())) {
            throw new IllegalArgumentException("its body is no JSON " + (object ? "object" : "array"));
        }
        return root;
    }

    static @Nullable Object valueOf(JsonNode node) {
        if (node.isNull() || node.isString()) {
            return node.isNull() ? null : node.asString();
        } else if (!node.isObject() || node.size() != 1) {
            throw new IllegalArgumentException("a value is neither a text nor like {\"int\":\"7\"}");
        }
        Map.Entry<String, JsonNode> typed = node.properties().iterator().next();
        return Primitive.named(typed.getKey()).parse(typed.getValue().asString());
    }
}
