package io.lanner.core.wire;

import java.util.Arrays;

/** A view of part of an array. Whoever keeps one beyond the call that gave it must {@link #copy} it. */
public final class Bytes {
    public static final Bytes EMPTY = of(new byte[0]);

    private final byte[] array;
    private final int offset;
    private final int length;

    public Bytes(byte[] array, int offset, int length) {
        this.array = array;
        this.offset = offset;
        this.length = length;
    }

    public static Bytes of(byte[] array) {
        return new Bytes(array, 0, array.length);
    }

    public byte[] array() {
        return array;
    }

    public int offset() {
        return offset;
    }

    public int length() {
        return length;
    }

    public byte[] toArray() {
        return Arrays.copyOfRange(array, offset, offset + length);
    }

    public boolean hasSameContent(Bytes other) {
        return Arrays.equals(array, offset, offset + length, other.array, other.offset, other.offset + other.length);
    }

    public Bytes copy() {
        return length == 0 ? EMPTY : of(toArray());
    }
}
