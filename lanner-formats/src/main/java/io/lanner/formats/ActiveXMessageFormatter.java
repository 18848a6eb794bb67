package io.lanner.formats;

import io.lanner.Message;
import io.lanner.formats.mapping.Conversions;
import io.lanner.formats.xml.Prolog;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** The single values of .NET's ActiveXMessageFormatter and of COM programs, told apart by body type. Thread-safe. */
public final class ActiveXMessageFormatter extends DotNetFormatter {
    static final String CONTENT_TYPE = "application/x-msmq-activex";

    public ActiveXMessageFormatter() {
        super("ActiveX", CONTENT_TYPE);
    }

    /** Bytes are never wrapped, and an object is left to the XML formatter, since COM programs send XML as a string. */
    @Override
    public boolean canRead(Message message, Class<?> type) {
        if (message.bodyType() == 0 || type == byte[].class || !isVariant(message)) {
            return false;
        } else if (type == String.class || type == char[].class) {
            return Variants.isText(message.bodyType());
        }
        return type == Object.class || !Prolog.startsWithMarkup(textHead(message));
    }

    private static byte[] textHead(Message message) {
        return Variants.mayHoldDocument(message.bodyType()) ? head(message, Prolog.BYTES) : new byte[0];
    }

    boolean isVariant(Message message) {
        return goesByBodyType(message) && Variants.isKnown(message.bodyType());
    }

    @Override
    @Nullable
    Object decode(byte[] body, int bodyType, Class<?> type) {
        Object value = Variants.read(bodyType, body);
        if (value instanceof String text && type == char[].class) {
            return text.toCharArray();
        } else if (value instanceof Integer code && (type == Character.class || type == char.class)) {
            return Conversions.toChar(code);
        }
        return value == null ? null : Conversions.toJava(value, type);
    }

    @Override
    int encode(Object value, OutputStream body) throws IOException {
        Variants.Variant variant = Variants.write(value);
        emit(variant.bytes(), body);
        return variant.type();
    }
}
