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

    private byte[] array;
    private int length;

    public Encoder(int expectedBytes) {
        array = new byte[expectedBytes];
    }

    public Encoder putByte(int value) {
        int at = append(1);
        array[at] = (byte) value;
        return this;
    }

    public Encoder putBoolean(boolean value) {
        return putByte(value ? 1 : 0);
    }

    public Encoder putShort(int value) {
        int at = append(Short.BYTES);
        BigEndian.SHORT.set(array, at, (short) value);
        return this;
    }

    public Encoder putInt(int value) {
        int at = append(Integer.BYTES);
        BigEndian.INT.set(array, at, value);
        return this;
    }

    public Encoder putLong(long value) {
        int at = append(Long.BYTES);
        BigEndian.LONG.set(array, at, value);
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

    public Encoder putUuids(Collection<UUID> values) {
        return putList(values, (value, out) -> out.putUuid(value));
    }

    /** Writes the length, then the bytes. */
    public Encoder putBytes(Bytes value) {
        return putInt(value.length()).putRaw(value);
    }

    public Encoder putRaw(Bytes value) {
        int at = append(value.length());
        System.arraycopy(value.array(), value.offset(), array, at, value.length());
        return this;
    }

    public Encoder putRaw(ByteBuffer source, int offset, int bytes) {
        int at = append(bytes);
        source.get(offset, array, at, bytes);
        return this;
    }

    /** Leaves room for a length that is not yet known, and returns the mark for {@link #endLength}. */
    public int beginLength() {
        return putInt(0).length();
    }

    public void endLength(int mark) {
        BigEndian.INT.set(array, mark - Integer.BYTES, length - mark);
    }

    public int length() {
        return length;
    }

    /** What was written, valid until the next write. */
    public Bytes bytes() {
        return new Bytes(array, 0, length);
    }

    public void clear() {
        array = array.length > KEPT_BYTES ? new byte[256] : array;
        length = 0;
    }

    /** Lengthens it by that many bytes, perhaps in a new array, and returns where they start. */
    private int append(int bytes) {
        if (array.length - length < bytes) {
            array = Arrays.copyOf(array, Math.max(Math.addExact(length, bytes), array.length + array.length / 2));
        }
        length += bytes;
        return length - bytes;
    }
}
