package io.lanner.amqp.message;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.buffer.impl.ProtonByteArrayBuffer;
import org.apache.qpid.protonj2.codec.CodecFactory;
import org.apache.qpid.protonj2.codec.DecoderState;
import org.apache.qpid.protonj2.types.messaging.AmqpValue;
import org.jspecify.annotations.Nullable;

/** protonj2's codec, over Lanner's bytes. For one thread. */
public final class Codec {
    private static final int DEPTH = 64;

    private final DecoderState decoding =
            CodecFactory.getDecoder().newDecoderState().setDepthLimit(DEPTH);
    private final org.apache.qpid.protonj2.codec.EncoderState encoding =
            CodecFactory.getEncoder().newEncoderState();

    public static ProtonBuffer view(Bytes bytes) {
        return new ProtonByteArrayBuffer(bytes.array(), bytes.offset(), bytes.length(), bytes.length())
                .setWriteOffset(bytes.length());
    }

    /** Reads all of it. */
    public static Bytes copy(ProtonBuffer buffer) {
        byte[] bytes = new byte[buffer.getReadableBytes()];
        buffer.readBytes(bytes, 0, bytes.length);
        return Bytes.of(bytes);
    }

    /** Refuses bytes that start with a value which protonj2 must not be given. */
    public static void checkShape(Bytes value) {
        new Shape().take(value.array(), value.offset(), value.offset() + value.length());
    }

    public @Nullable Object decode(Bytes value) {
        checkShape(value);
        try {
            return CodecFactory.getDecoder().readObject(view(value), decoding);
        } catch (RuntimeException e) {
            throw malformed(String.valueOf(e.getMessage()));
        } finally {
            decoding.reset();
        }
    }

    /** What a message's amqp-value section holds; null if it has none. */
    public @Nullable Object valueIn(Bytes message) {
        return decode(new Sections().addAll(message, this)) instanceof AmqpValue<?> body ? body.getValue() : null;
    }

    /** Leaves nulls out. */
    public Bytes encode(@Nullable Object... sections) {
        ProtonBuffer out = new ProtonByteArrayBuffer(256);
        for (Object section : sections) {
            if (section != null) {
                CodecFactory.getEncoder().writeObject(out, encoding, section);
            }
        }
        encoding.reset();
        return copy(out);
    }

    static MessageQueueException malformed(String why) {
        return new MessageQueueException(ErrorCode.PROTOCOL_ERROR, "that is not a well-formed AMQP message: " + why);
    }
}
