package io.lanner;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Bodies as JSON. Make one with a mapper of your own where {@link Formatter#json()} does not suit. */
public final class JsonFormatter implements Formatter {
    static final String TYPE = "application/json";

    /** By default Jackson would read 2.7 into an int as 2, and an untyped amount as a double. */
    static final JsonFormatter STANDARD = new JsonFormatter(JsonMapper.builder()
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build());

    private final JsonMapper mapper;

    public JsonFormatter(JsonMapper mapper) {
        this.mapper = mapper;
    }

    @Override
    public String contentType() {
        return TYPE;
    }

    @Override
    public int write(Object value, OutputStream body) {
        mapper.writeValue(body, value);
        return 0;
    }

    @Override
    public <T> T read(Message message, Class<T> type) throws IOException {
        try (InputStream body = message.bodyStream()) {
            T value = mapper.readValue(body, type);
            if (value == null) {
                throw new IOException("the body is JSON's null");
            }
            return value;
        }
    }
}
