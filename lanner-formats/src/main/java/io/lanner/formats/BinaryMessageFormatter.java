package io.lanner.formats;

import io.lanner.Message;
import io.lanner.formats.binary.BinaryArray;
import io.lanner.formats.binary.BinaryBodyReader;
import io.lanner.formats.binary.BinaryBodyWriter;
import io.lanner.formats.binary.BinaryObject;
import io.lanner.formats.binary.BinaryTypes;
import io.lanner.formats.binary.StreamParser;
import io.lanner.formats.mapping.Conversions;
import io.lanner.formats.mapping.Refusal;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The streams of .NET's BinaryMessageFormatter. Thread-safe.
 *
 * <p>Unlike .NET's, it never creates a type because a body names it: only the type asked for, those that its
 * declarations name, and those listed here. Ask for a {@link BinaryObject} or {@link BinaryArray} to read any body
 * without classes.
 */
public final class BinaryMessageFormatter extends DotNetFormatter {
    public static final int BODY_TYPE = 768;

    /** Covers the header and the start of the first record. */
    private static final int HEAD_BYTES = 32;

    private final List<Class<?>> listedTypes;
    private final Map<Class<?>, BinaryTypes> typesByAsked = new ConcurrentHashMap<>();

    public BinaryMessageFormatter() {
        this(new Class<?>[0]);
    }

    /** Lets a body hold these wherever {@code Object} or a supertype is declared or asked for. */
    public BinaryMessageFormatter(Class<?>... listedTypes) {
        super("binary", "application/x-ms-nrbf");
        this.listedTypes = List.of(listedTypes);
    }

    @Override
    public boolean canRead(Message message, Class<?> type) {
        return isBinary(message)
                && (!isPlain(type)
                        || StreamParser.plainRoot(head(message, HEAD_BYTES)).equals(Optional.of(type)));
    }

    boolean isBinary(Message message) {
        return wrote(message) || (goesByBodyType(message) && message.bodyType() == BODY_TYPE);
    }

    @Override
    @Nullable
    Object decode(byte[] body, int bodyType, Class<?> type) {
        if (type == BinaryObject.class || type == BinaryArray.class) {
            return Conversions.toJava(StreamParser.parse(body), type);
        }
        return BinaryBodyReader.read(
                body, typesByAsked.computeIfAbsent(type, asked -> new BinaryTypes(asked, listedTypes)));
    }

    @Override
    int encode(Object value, OutputStream body) throws IOException {
        if (value instanceof BinaryObject || value instanceof BinaryArray) {
            throw new Refusal("a tree is only for reading; to pass a body on, send its message");
        }
        emit(BinaryBodyWriter.write(value), body);
        return BODY_TYPE;
    }
}
