package io.lanner.formats.mapping;

import io.lanner.formats.dotnet.Scalar;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.UUID;

/** The little-endian numbers that binary and ActiveX bodies have in common. Values are of the scalars' Java types. */
public final class FixedWidth {
    private FixedWidth() {}

    public static Object get(Scalar scalar, ByteBuffer bytes) {
        return switch (scalar) {
            case BOOLEAN -> bytes.get() != 0;
            case SBYTE -> bytes.get();
            case BYTE -> (short) Byte.toUnsignedInt(bytes.get());
            case INT16 -> bytes.getShort();
            case UINT16 -> Short.toUnsignedInt(bytes.getShort());
            case INT32 -> bytes.getInt();
            case UINT32 -> Integer.toUnsignedLong(bytes.getInt());
            case INT64 -> bytes.getLong();
            case UINT64 -> unsigned(bytes.getLong());
            case SINGLE -> bytes.getFloat();
            case DOUBLE -> bytes.getDouble();
            case GUID -> Guids.get(bytes);
            default -> throw new IllegalArgumentException(scalar + " has no fixed width");
        };
    }

    public static void put(Scalar scalar, Object value, ByteBuffer bytes) {
        switch (scalar) {
            case BOOLEAN -> bytes.put((byte) ((Boolean) value ? 1 : 0));
            case SBYTE, BYTE -> bytes.put(((Number) value).byteValue());
            case INT16, UINT16 -> bytes.putShort(((Number) value).shortValue());
            case INT32, UINT32 -> bytes.putInt(((Number) value).intValue());
            case INT64, UINT64 -> bytes.putLong(((Number) value).longValue());
            case SINGLE -> bytes.putFloat((Float) value);
            case DOUBLE -> bytes.putDouble((Double) value);
            case GUID -> Guids.put((UUID) value, bytes);
            default -> throw new IllegalArgumentException(scalar + " has no fixed width");
        }
    }

    public static BigInteger unsigned(long bits) {
        BigInteger low = BigInteger.valueOf(bits & Long.MAX_VALUE);
        return bits < 0 ? low.setBit(Long.SIZE - 1) : low;
    }

    public static ByteBuffer over(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
