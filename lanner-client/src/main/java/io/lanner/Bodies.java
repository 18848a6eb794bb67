package io.lanner;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Picks the formatter for a body, and words its failures. */
final class Bodies {
    /** The body types of ActiveX's UTF-16 strings. */
    private static final Set<Integer> WIDE_STRINGS = Set.of(8, 31);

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

    /** Bytes are wrapped only for a request that names its format, since its looks alone may be chance. */
    static @Nullable Formatter forReply(Message request, @Nullable Formatter named, Object reply) {
        boolean unmarked = named == null && request.contentType().isEmpty() && request.bodyType() == 0;
        return request.contentType().equals(MessageBuilder.TEXT) || (unmarked && reply instanceof byte[])
                ? null
                : pick(request, named, Object.class, false);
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

    static boolean contains(Message message, String text) {
        // One character for each byte, so that any body can be searched as text.
        String needle =
                new String(text.getBytes(WIDE_STRINGS.contains(message.bodyType()) ? UTF_16LE : UTF_8), ISO_8859_1);
        try (InputStream body = message.bodyStream()) {
            String window = "";
            while (!window.contains(needle)) {
                byte[] part = body.readNBytes(Limits.INLINE_BODY_BYTES);
                if (part.length == 0) {
                    return false;
                }
                window =
                        window.substring(Math.max(0, window.length() - needle.length())) + new String(part, ISO_8859_1);
            }
            return true;
        } catch (IOException e) {
            throw Message.unreadable(e);
        }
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
