package io.lanner.core.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;

/** Reads what an {@link Encoder} wrote. A length is checked against what is there before it is believed. */
public final class Decoder {
    private final byte[] array;
    private final int end;
    private int position;

    public Decoder(Bytes bytes) {
        array = bytes.array();
        position = bytes.offset();
        end = position + bytes.length();
    }

    public static MessageQueueException garbled(String what) {
        return new MessageQueueException(ErrorCode.PROTOCOL_ERROR, "garbled data: " + what);
    }

    public boolean hasMore() {
        return position < end;
    }

    /** From 0 to 255. */
    public int getByte() {
        return array[take(1)] & 0xFF;
    }

    public boolean getBoolean() {
        return getByte() != 0;
    }

    /** From 0 to 65535. */
    public int getShort() {
        return (short) BigEndian.SHORT.get(array, take(Short.BYTES)) & 0xFFFF;
    }

    public int getInt() {
        return (int) BigEndian.INT.get(array, take(Integer.BYTES));
    }

    public long getLong() {
        return (long) BigEndian.LONG.get(array, take(Long.BYTES));
    }

    public UUID getUuid() {
        return new UUID(getLong(), getLong());
    }

    /** The number of items that follow, each of at least {@code itemBytes}. */
    public int getCount(int itemBytes) {
        int count = getInt();
        if (count < 0 || count > remaining() / itemBytes) {
            throw garbled("a list claims " + count + " items in " + remaining() + " bytes");
        }
        return count;
    }

    public <T> List<T> getList(Function<Decoder, T> each) {
        List<T> values = new ArrayList<>();
        for (int left = getCount(1); left > 0; left--) {
            values.add(each.apply(this));
        }
        return values;
    }

    /** One that was written as its name. */
    public <E extends Enum<E>> E getEnum(Class<E> type) {
        try {
            return Enum.valueOf(type, getString());
        } catch (IllegalArgumentException e) {
            throw garbled("an unknown " + type.getSimpleName());
        }
    }

    public String getString() {
        return text(getBytes());
    }

    public static String text(Bytes bytes) {
        return new String(bytes.array(), bytes.offset(), bytes.length(), UTF_8);
    }

    public Bytes getBytes() {
        return getRaw(getInt());
    }

    public Bytes getRaw(int length) {
        return new Bytes(array, take(length), length);
    }

    public Bytes getRest() {
        return getRaw(remaining());
    }

    public void expectEnd() {
        if (hasMore()) {
            throw garbled(remaining() + " bytes follow the last field");
        }
    }

    private int remaining() {
        return end - position;
    }

    /** Steps over that many bytes, and returns where they start. */
    private int take(int bytes) {
        if (bytes < 0 || remaining() < bytes) {
            throw garbled("a field needs " + bytes + " bytes and " + remaining() + " are left");
        }
        position += bytes;
        return position - bytes;
    }
}
