package io.lanner;

import java.io.IOException;
import java.io.OutputStream;

/**
 * Turns objects into bodies and back. Must be thread-safe.
 *
 * <p>A reader need not name one: every formatter that {@link java.util.ServiceLoader} finds is offered the messages
 * that are not JSON. That is how {@code lanner-formats} adds those of .NET.
 */
public interface Formatter {
    /** The default: JSON, through Jackson. The receiver names the type; a message cannot. */
    static Formatter json() {
        return JsonFormatter.STANDARD;
    }

    /** Put on each message that this formatter writes. */
    String contentType();

    /** Whether strings and byte arrays go through this formatter too. Otherwise they travel as they are. */
    default boolean wrapsTextAndBytes() {
        return false;
    }

    /** Whether this formatter is the one to read that message as that type. */
    default boolean canRead(Message message, Class<?> type) {
        return contentType().equalsIgnoreCase(message.contentType());
    }

    /** Asked in place of {@link #canRead} when this formatter is only installed, and so has less reason to presume. */
    default boolean recognizes(Message message, Class<?> type) {
        return canRead(message, type);
    }

    /** Returns the message's {@link Message#bodyType()}, which is 0 unless the format says otherwise. */
    int write(Object value, OutputStream body) throws IOException;

    /** Reads {@link Message#bodyStream()}. The text of a {@link io.lanner.core.MessageQueueException} reaches the caller. */
    <T> T read(Message message, Class<T> type) throws IOException;
}
