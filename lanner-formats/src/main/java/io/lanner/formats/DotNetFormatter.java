package io.lanner.formats;

import io.lanner.Formatter;
import io.lanner.Message;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.formats.mapping.Limits;
import io.lanner.formats.mapping.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * What the three formatters share: the limit on size, and the wording of failures. Constructing one loads nothing else,
 * because the installed ones are made on a short command's way to its first body.
 */
abstract class DotNetFormatter implements Formatter {
    private final String format;
    private final String contentType;

    DotNetFormatter(String format, String contentType) {
        this.format = format;
        this.contentType = contentType;
    }

    /** Returns an instance of the type, or of its boxed form. */
    abstract @Nullable Object decode(byte[] body, int bodyType, Class<?> type);

    /** Returns the body type. */
    abstract int encode(Object value, OutputStream body) throws IOException;

    @Override
    public String contentType() {
        return contentType;
    }

    @Override
    public boolean wrapsTextAndBytes() {
        return true;
    }

    @Override
    public int write(Object value, OutputStream body) throws IOException {
        try {
            return encode(value, body);
        } catch (Refusal e) {
            throw failure("a " + value.getClass().getTypeName() + " cannot be written as " + format, e);
        }
    }

    @Override
    @SuppressWarnings("unchecked") // Class.cast would refuse an Integer for int.class.
    public <T> T read(Message message, Class<T> type) throws IOException {
        try {
            Object value = decode(bytesOf(message), message.bodyType(), type);
            if (value == null) {
                throw new Refusal("it stands for null");
            }
            return (T) value;
        } catch (Refusal e) {
            throw unreadable(type, e);
        } catch (StackOverflowError e) {
            throw unreadable(type, new Refusal("it nests too deep for this thread's stack"));
        }
    }

    private MessageQueueException unreadable(Class<?> type, Refusal refusal) {
        return failure("the " + format + " body cannot be read as " + type.getTypeName(), refusal);
    }

    private static MessageQueueException failure(String what, Refusal refusal) {
        return new MessageQueueException(
                ErrorCode.FORMATTER_FAILED, what + ": " + refusal.describe(), refusal.getCause());
    }

    /** Whether the content type is this formatter's. */
    final boolean wrote(Message message) {
        return contentType.equalsIgnoreCase(message.contentType());
    }

    /** Whether the body type has MSMQ's meaning. Beside another content type it is the sender's own affair. */
    final boolean goesByBodyType(Message message) {
        return message.contentType().isEmpty() || wrote(message);
    }

    static boolean isPlain(Class<?> type) {
        return type == String.class || type == byte[].class;
    }

    static byte[] bytesOf(Message message) throws IOException {
        Limits.checkSize(message.bodySize());
        try (InputStream body = message.bodyStream()) {
            byte[] bytes = message.bodySize() < 0 ? body.readNBytes(Limits.BODY_BYTES + 1) : body.readAllBytes();
            Limits.checkSize(bytes.length);
            return bytes;
        }
    }

    static void emit(byte[] bytes, OutputStream body) throws IOException {
        Limits.checkSize(bytes.length);
        body.write(bytes);
    }

    /** Nothing for an unsent stream, which can be read only once. */
    static byte[] head(Message message, int bytes) {
        if (message.bodySize() < 0) {
            return new byte[0];
        }
        try (InputStream body = message.bodyStream()) {
            return body.readNBytes((int) Math.min(bytes, message.bodySize()));
        } catch (IOException e) {
            throw lost(e);
        }
    }

    static MessageQueueException lost(IOException cause) {
        return new MessageQueueException(ErrorCode.INVALID_PARAMETER, "the body cannot be read: " + cause, cause);
    }
}
