package io.lanner;

import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Envelope;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;

/** Where a message's body is. */
interface Body {
    InputStream open() throws IOException;

    /** In bytes; -1 if that cannot be known before reading. */
    long size() throws IOException;

    default void release() {}

    record InMemory(Bytes bytes) implements Body {
        @Override
        public InputStream open() {
            return new ByteArrayInputStream(bytes.array(), bytes.offset(), bytes.length());
        }

        @Override
        public long size() {
            return bytes.length();
        }
    }

    /** One that only its destination can read, with what that needs. */
    record Ciphertext(Body bytes, Bytes seal) implements Body {
        static Body of(Body bytes, Envelope message) {
            return message.isSealed() ? new Ciphertext(bytes, message.seal()) : bytes;
        }

        @Override
        public InputStream open() throws IOException {
            return bytes.open();
        }

        @Override
        public long size() throws IOException {
            return bytes.size();
        }

        @Override
        public void release() {
            bytes.release();
        }
    }

    record InFile(Path file) implements Body {
        @Override
        public InputStream open() throws IOException {
            Limits.checkBody(size());
            return Files.newInputStream(file);
        }

        @Override
        public long size() throws IOException {
            return Files.isRegularFile(file) ? Files.size(file) : -1;
        }
    }

    /** The caller's stream, which stays the caller's to close. */
    final class InStream implements Body {
        private final InputStream stream;
        private final AtomicBoolean used = new AtomicBoolean();

        InStream(InputStream stream) {
            this.stream = stream;
        }

        @Override
        public InputStream open() {
            if (used.getAndSet(true)) {
                throw new MessageQueueException(
                        ErrorCode.INVALID_PARAMETER,
                        "this message's body is a stream that was already read; build a new message");
            }
            return new FilterInputStream(stream) {
                @Override
                public void close() {}
            };
        }

        @Override
        public long size() {
            return -1;
        }
    }
}
