package io.lanner.formats.mapping;

import java.nio.ByteBuffer;
import java.util.UUID;

/** A Guid's 16 bytes. The first three of its groups are little-endian, and the last eight bytes are in order. */
public final class Guids {
    public static final int BYTES = 16;

    private Guids() {}

    /** From a little-endian buffer. */
    public static UUID get(ByteBuffer bytes) {
        long high = (long) bytes.getInt() << 32 | (long) bytes.getChar() << 16 | bytes.getChar();
        return new UUID(high, Long.reverseBytes(bytes.getLong()));
    }

    /** Into a little-endian buffer. */
    public static void put(UUID guid, ByteBuffer bytes) {
        long high = guid.getMostSignificantBits();
        bytes.putInt((int) (high >> 32)).putShort((short) (high >> 16)).putShort((short) high);
        bytes.putLong(Long.reverseBytes(guid.getLeastSignificantBits()));
    }
}
