package io.lanner;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Picks the formatter for a body, and words its failures. */
final class Bodies {
    private Bodies() {}

    /** A class of its own, so that a program that reads only text and JSON never searches the class path. */
    private static final class Installed {
        static final List<Formatter> ALL =
                ServiceLoader.load(Formatter.class, Formatter.class.getClassLoader()).stream()
                        .map(ServiceLoader.Provider::get)
                        .toList();
    }

    static <T> T read(Message message, @Nullable Formatter named, Class<T> type) {
        boolean plain = type == String.class || type == byte[].class;
        Formatter reader = pick(message, named, type, plain);
        if (reader == null && plain) {
            return type.cast(type == String.class ? message.bodyText() : message.bodyBytes());
        }
        boolean guessed = reader == null && !JsonFormatter.TYPE.equalsIgnoreCase(message.contentType());
        reader = reader == null ? Formatter.json() : reader;
        try {
            return reader.read(message, type);
        } catch (MessageQueueException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // The cause may quote the body, which does not belong in a one-line error.
            throw new MessageQueueException(
                    ErrorCode.FORMATTER_FAILED,
                    "the body cannot be read as " + type.getName() + " from " + reader.contentType()
                            + "; ask for the type that was sent, or for the bytes"
                            + (guessed && Installed.ALL.isEmpty()
                                    ? ". Bodies from .NET need lanner-formats on the class path"
                                    : ""),
                    e);
        }
    }

    static @Nullable Formatter formatterOf(Message message, @Nullable Formatter named) {
        return message.contentType().equals(MessageBuilder.TEXT) ? null : pick(message, named, Object.class, false);
    }

    private static @Nullable Formatter pick(Message message, @Nullable Formatter named, Class<?> type, boolean plain) {
        if (named != null && suits(named, plain) && named.canRead(message, type)) {
            return named;
        }
        String contentType = message.contentType();
        if (!contentType.equals(JsonFormatter.TYPE) && !(plain && contentType.equals(MessageBuilder.TEXT))) {
            for (Formatter each : Installed.ALL) {
                if (suits(each, plain) && each.recognizes(message, type)) {
                    return each;
                }
            }
        }
        return null;
    }

    private static boolean suits(Formatter formatter, boolean plain) {
        return !plain || formatter.wrapsTextAndBytes();
    }

    /** Returns the body type. */
    static int write(Object value, Formatter writer, OutputStream body) {
        try {
            return writer.write(value, body);
        } catch (MessageQueueException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new MessageQueueException(
                    ErrorCode.FORMATTER_FAILED,
                    "a " + value.getClass().getName() + " cannot be written as " + writer.contentType(),
                    e);
        }
    }
}
