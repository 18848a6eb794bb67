package io.lanner.cluster;

import io.lanner.core.wire.Bytes;
import java.nio.ByteBuffer;

/** A proposal, as the log holds it. */
record Entry(long from, long to, Bytes amendment) {
    static Entry decode(ByteBuffer bytes) {
        long from = bytes.getLong();
        long to = bytes.getLong();
        byte[] amendment = new byte[bytes.remaining()];
        bytes.get(amendment);
        return new Entry(from, to, Bytes.of(amendment));
    }

    byte[] encode() {
        return ByteBuffer.allocate(2 * Long.BYTES + amendment.length())
                .putLong(from)
                .putLong(to)
                .put(amendment.array(), amendment.offset(), amendment.length())
                .array();
    }
}
