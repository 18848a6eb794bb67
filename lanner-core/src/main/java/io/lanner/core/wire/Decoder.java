package io.lanner.core.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;

/** Reads what an {@link Encoder} wrote. A length is checked against what is there before it is believed. */
public final class Decoder {
    private final ByteBuffer buffer;

    public Decoder(Bytes bytes) {
        buffer = ByteBuffer.wrap(bytes.array(), bytes.offset(), bytes.length());
    }

    public static MessageQueueException garbled(String what) {
        return new MessageQueueException(ErrorCode.PROTOCOL_ERROR, "garbled data: " + what);
    }

    public boolean hasMore() {
        return buffer.hasRemaining();
    }

    /** From 0 to 255. */
    public int getByte() {
        return need(1).get() & 0xFF;
    }

    public boolean getBoolean() {
        return getByte() != 0;
    }

    /** From 0 to 65535. */
    public int getShort() {
        return need(Short.BYTES).getShort() & 0xFFFF;
    }

    public int getInt() {
        return need(Integer.BYTES).getInt();
    }

    public long getLong() {
        return need(Long.BYTES).getLong();
    }

    public UUID getUuid() {
        return new UUID(getLong(), getLong());
    }

    /** The number of items that follow, each of at least {@code itemBytes}. */
    public int getCount(int itemBytes) {
        int count = getInt();
        if (count < 0 || count > buffer.remaining() / itemBytes) {
            throw garbled("a list claims " + count + " items in " + buffer.remaining() + " bytes");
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
        int start = need(length).position();
        buffer.position(start + length);
        return new Bytes(buffer.array(), start, length);
    }

    public Bytes getRest() {
        return getRaw(buffer.remaining());
    }

    public void expectEnd() {
        if (hasMore()) {
            throw garbled(buffer.remaining() + " bytes follow the last field");
        }
    }

    private ByteBuffer need(int bytes) {
        if (bytes < 0 || buffer.remaining() < bytes) {
            throw garbled("a field needs " + bytes + " bytes and " + buffer.remaining() + " are left");
        }
        return buffer;
    }
}
