package io.lanner.cluster;

import io.lanner.core.wire.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.stream.Stream;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;
import org.jspecify.annotations.Nullable;

/** A message between seats: its kind, the number that pairs an answer with its call, and one of Ratis's protobufs. */
record Frame(Kind kind, long call, ByteString body) {
    private static final int HEADER_BYTES = 1 + Long.BYTES;

    enum Kind {
        PING(1),
        REQUEST_VOTE(2),
        APPEND_ENTRIES(3),
        INSTALL_SNAPSHOT(4),
        START_ELECTION(5),
        REPLY(6),
        REFUSAL(7);

        final byte code;

        Kind(int code) {
            this.code = (byte) code;
        }
    }

    static Kind kindOf(int code) throws IOException {
        return Stream.of(Kind.values())
                .filter(kind -> kind.code == code)
                .findAny()
                .orElseThrow(() -> new IOException("No such call: " + code));
    }

    /** Null if it is no frame. The body shares the message's array. */
    static @Nullable Frame decode(Bytes message) {
        if (message.length() < HEADER_BYTES) {
            return null;
        }
        ByteBuffer bytes = ByteBuffer.wrap(message.array(), message.offset(), message.length());
        byte code = bytes.get();
        long call = bytes.getLong();
        for (Kind kind : Kind.values()) {
            if (kind.code == code) {
                return new Frame(
                        kind,
                        call,
                        UnsafeByteOperations.unsafeWrap(message.array(), bytes.position(), bytes.remaining()));
            }
        }
        return null;
    }

    Bytes encode() {
        ByteBuffer bytes = ByteBuffer.allocate(HEADER_BYTES + body.size());
        body.copyTo(bytes.put(kind.code).putLong(call));
        return Bytes.of(bytes.array());
    }

    boolean isAnswer() {
        return kind == Kind.REPLY || kind == Kind.REFUSAL;
    }
}
