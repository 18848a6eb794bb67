package io.lanner;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.lanner.core.wire.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.CompletionHandler;
import java.nio.file.Files;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * A large received body in a private temporary file, so that it is still there once the message has left its queue.
 * The channel is asynchronous because an interrupt would close an ordinary one, and lose the body.
 */
final class SpooledBody implements Body {
    private static final Cleaner CLEANER = Cleaner.create();
    private static final int TRANSFER_BYTES = 256 << 10;

    private final AsynchronousFileChannel file;
    private final Cleaner.Cleanable cleanup;
    private long size;

    SpooledBody() throws IOException {
        AsynchronousFileChannel channel =
                AsynchronousFileChannel.open(Files.createTempFile("lanner-", ".body"), READ, WRITE, DELETE_ON_CLOSE);
        file = channel;
        cleanup = CLEANER.register(this, () -> {
            try {
                channel.close();
            } catch (IOException nothingToSave) {
                // The file was only a copy.
            }
        });
    }

    void append(Bytes part) throws IOException {
        ByteBuffer source = ByteBuffer.wrap(part.array(), part.offset(), part.length());
        while (source.hasRemaining()) {
            Transfer written = new Transfer();
            file.write(source, size, this, written);
            size += written.await();
        }
    }

    @Override
    public InputStream open() {
        return new InputStream() {
            private final ByteBuffer buffer =
                    ByteBuffer.allocate(TRANSFER_BYTES).limit(0);
            private long position;

            @Override
            public int read() throws IOException {
                return fill() ? buffer.get() & 0xFF : -1;
            }

            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                Objects.checkFromIndexSize(offset, length, target.length);
                if (length > 0 && !fill()) {
                    return -1;
                }
                int count = Math.min(length, buffer.remaining());
                buffer.get(target, offset, count);
                return count;
            }

            private boolean fill() throws IOException {
                if (!buffer.hasRemaining() && position < size) {
                    Transfer read = new Transfer();
                    file.read(buffer.clear(), position, SpooledBody.this, read);
                    try {
                        position += read.await();
                    } finally {
                        buffer.flip();
                    }
                }
                return buffer.hasRemaining();
            }
        };
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public void release() {
        cleanup.clean();
    }

    /** The body rides along as the attachment, which keeps the cleaner off it during the transfer. */
    private static final class Transfer implements CompletionHandler<Integer, SpooledBody> {
        private final CompletableFuture<Integer> count = new CompletableFuture<>();

        @Override
        public void completed(Integer bytes, SpooledBody body) {
            count.complete(bytes);
        }

        @Override
        public void failed(Throwable failure, SpooledBody body) {
            count.completeExceptionally(failure);
        }

        int await() throws IOException {
            try {
                return count.join();
            } catch (CompletionException e) {
                throw new IOException(String.valueOf(e.getCause()), e);
            }
        }
    }
}
