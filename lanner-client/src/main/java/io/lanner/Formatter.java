package io.lanner;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Turns objects into bodies and back. Strings and byte arrays never pass through one. Must be thread-safe. */
public interface Formatter {
    /** The default: JSON, through Jackson. The receiver names the type; a message cannot. */
    static Formatter json() {
        return JsonFormatter.STANDARD;
    }

    /** Put on each message that this formatter writes. */
    String contentType();

    /** Whether a received message is in this formatter's format. */
    default boolean canRead(Message message) {
        return contentType().equalsIgnoreCase(message.contentType());
    }

    void write(Object value, OutputStream body) throws IOException;

    <T> T read(InputStream body, Class<T> type) throws IOException;
}
