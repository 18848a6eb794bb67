package io.lanner.core.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;

/** Writes big-endian values into an array that grows as needed. {@link Decoder} reads them. */
public final class Encoder {
    /** One huge write should not cost its memory for ever. */
    private static final int KEPT_BYTES = 2 << 20;

    private ByteBuffer buffer;

    public Encoder(int expectedBytes) {
        buffer = ByteBuffer.allocate(expectedBytes);
    }

    public Encoder putByte(int value) {
        room(1).put((byte) value);
        return this;
    }

    public Encoder putBoolean(boolean value) {
        return putByte(value ? 1 : 0);
    }

    public Encoder putShort(int value) {
        room(Short.BYTES).putShort((short) value);
        return this;
    }

    public Encoder putInt(int value) {
        room(Integer.BYTES).putInt(value);
        return this;
    }

    public Encoder putLong(long value) {
        room(Long.BYTES).putLong(value);
        return this;
    }

    public Encoder putUuid(UUID value) {
        return putLong(value.getMostSignificantBits()).putLong(value.getLeastSignificantBits());
    }

    public Encoder putString(String value) {
        return putBytes(Bytes.of(value.getBytes(UTF_8)));
    }

    /** Writes how many there are, then each. */
    public <T> Encoder putList(Collection<T> values, BiConsumer<T, Encoder> each) {
        putInt(values.size());
        for (T value : values) {
            each.accept(value, this);
        }
        return this;
    }

    public Encoder putStrings(List<String> values) {
        return putList(values, (value, out) -> out.putString(value));
    }

    /** Writes the length, then the bytes. */
    public Encoder putBytes(Bytes value) {
        return putInt(value.length()).putRaw(value);
    }

    public Encoder putRaw(Bytes value) {
        room(value.length()).put(value.array(), value.offset(), value.length());
        return this;
    }

    public Encoder putRaw(ByteBuffer source, int offset, int length) {
        int start = room(length).position();
        buffer.put(start, source, offset, length).position(start + length);
        return this;
    }

    /** Leaves room for a length that is not yet known, and returns the mark for {@link #endLength}. */
    public int beginLength() {
        return putInt(0).length();
    }

    public void endLength(int mark) {
        buffer.putInt(mark - Integer.BYTES, length() - mark);
    }

    public int length() {
        return buffer.position();
    }

    /** What was written, valid until the next write. */
    public Bytes bytes() {
        return new Bytes(buffer.array(), 0, length());
    }

    public void clear() {
        buffer = buffer.capacity() > KEPT_BYTES ? ByteBuffer.allocate(256) : buffer.clear();
    }

    private ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            int capacity = Math.max(Math.addExact(length(), bytes), buffer.capacity() + buffer.capacity() / 2);
            buffer = ByteBuffer.wrap(Arrays.copyOf(buffer.array(), capacity)).position(length());
        }
        return buffer;
    }
}
