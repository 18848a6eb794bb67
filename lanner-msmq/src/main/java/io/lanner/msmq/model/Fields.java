package io.lanner.msmq.model;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import io.lanner.core.MessageId;
import io.lanner.core.wire.Bytes;
import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.UUID;

/** Reads little-endian fields, and refuses any that reaches past the end. */
public final class Fields {
    public static final int ID_BYTES = 20;

    private final ByteBuffer bytes;

    public Fields(Bytes source) {
        bytes = ByteBuffer.wrap(source.array(), source.offset(), source.length())
                .slice()
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    private ByteBuffer next(long length) {
        MalformedException.check(length <= bytes.remaining(), "a field reaches past the end of its packet");
        return bytes;
    }

    public int position() {
        return bytes.position();
    }

    public int u8() {
        return next(1).get() & 0xFF;
    }

    public int u16() {
        return next(2).getShort() & 0xFFFF;
    }

    public long u32() {
        return next(4).getInt() & 0xFFFF_FFFFL;
    }

    public long u64() {
        return next(8).getLong();
    }

    public UUID guid() {
        return new UUID(u32() << 32 | (long) u16() << 16 | u16(), Long.reverseBytes(u64()));
    }

    public MessageId id() {
        return new MessageId(guid(), (int) u32());
    }

    /** A view. */
    public Bytes take(long length) {
        Bytes view = new Bytes(bytes.array(), bytes.arrayOffset() + next(length).position(), (int) length);
        bytes.position(bytes.position() + (int) length);
        return view;
    }

    /** A view of what has been read since that position. */
    public Bytes since(int start) {
        return new Bytes(bytes.array(), bytes.arrayOffset() + start, bytes.position() - start);
    }

    /** UTF-16 with a NUL at its end, which the length includes. */
    public String text(int length) {
        MalformedException.check(length % 2 == 0, "a text has half a character");
        Bytes text = take(length);
        return new String(text.array(), text.offset(), Math.max(0, length - 2), UTF_16LE);
    }

    /** To the next multiple of four. */
    public void align() {
        take(-bytes.position() & 3);
    }

    public static ByteBuf write(UUID guid, ByteBuf out) {
        long high = guid.getMostSignificantBits();
        return out.writeIntLE((int) (high >>> 32))
                .writeShortLE((int) (high >>> 16))
                .writeShortLE((int) high)
                .writeLong(guid.getLeastSignificantBits());
    }

    public static ByteBuf write(MessageId id, ByteBuf out) {
        return write(id.incarnation(), out).writeIntLE(id.counter());
    }

    public static ByteBuf write(Bytes bytes, ByteBuf out) {
        return out.writeBytes(bytes.array(), bytes.offset(), bytes.length());
    }

    /** For one that is on the heap. A view. */
    public static Bytes contentOf(ByteBuf written) {
        return new Bytes(written.array(), written.arrayOffset(), written.writerIndex());
    }
}
