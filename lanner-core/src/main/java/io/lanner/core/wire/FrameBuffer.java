package io.lanner.core.wire;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Gathers a stream of bytes and cuts it into frames, each a 4-byte length and that many bytes. */
public final class FrameBuffer {
    private static final int IDLE_BYTES = 1024;

    private ByteBuffer buffer = ByteBuffer.allocate(IDLE_BYTES);
    private int start;

    /** A heap buffer with room for at least {@code bytes}: append to it. Frames taken earlier become invalid. */
    public ByteBuffer room(int bytes) {
        if (start == buffer.position()) {
            buffer.clear();
            start = 0;
        }
        if (buffer.remaining() < bytes) {
            int needed = pendingBytes() + bytes;
            buffer.flip().position(start);
            // Moving only into a buffer twice the size keeps the copying linear.
            buffer = needed <= buffer.capacity() / 2
                    ? buffer.compact()
                    : ByteBuffer.allocate(2 * needed).put(buffer);
            start = 0;
        }
        return buffer;
    }

    /** The next whole frame without its length, or null. One over {@code maxBytes} is refused on sight. */
    public @Nullable Bytes next(int maxBytes) {
        if (pendingBytes() < Integer.BYTES) {
            return null;
        }
        int length = buffer.getInt(start);
        if (length < 0 || length > maxBytes) {
            throw new MessageQueueException(
                    ErrorCode.PROTOCOL_ERROR,
                    "a frame claims " + Integer.toUnsignedString(length) + " bytes and the limit is " + maxBytes
                            + "; the other end does not speak Lanner's protocol");
        }
        if (pendingBytes() - Integer.BYTES < length) {
            return null;
        }
        Bytes frame = new Bytes(buffer.array(), start + Integer.BYTES, length);
        start += Integer.BYTES + length;
        return frame;
    }

    /** The length that the frame under way has announced, or 0. */
    public int announcedBytes() {
        return pendingBytes() < Integer.BYTES ? 0 : buffer.getInt(start);
    }

    public int pendingBytes() {
        return buffer.position() - start;
    }

    /** Gives back the memory of a buffer that is far larger than what is pending. */
    public void trim() {
        if (buffer.capacity() > IDLE_BYTES + 4 * pendingBytes()) {
            buffer = ByteBuffer.allocate(IDLE_BYTES + pendingBytes())
                    .put(buffer.flip().position(start));
            start = 0;
        }
    }
}
