package io.lanner.cluster;

import io.lanner.core.address.Machine;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import io.lanner.core.wire.Encoder;
import io.lanner.net.SharedSecretTls;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.apache.ratis.thirdparty.com.google.protobuf.UnsafeByteOperations;
import org.jspecify.annotations.Nullable;

/**
 * One connection between two replicas, on which the dialler calls and the other answers. One thread at a time uses it, and blocks.
 *
 * <pre>
 * length (4)   kind (1)   body
 * </pre>
 */
final class Wire implements Closeable {
    /** An append, or a part of a copy. The list of a deep store's files may take several megabytes too. */
    private static final int MOST_BYTES = 16 * Tuning.REPLICAS_APPEND_BYTES;

    private static final int BUFFER_BYTES = 16 << 10;

    /** A frame that was read. */
    record Received(int kind, ByteString body) {
        Decoder fields() {
            return new Decoder(Bytes.of(body.toByteArray()));
        }
    }

    private final Socket plain;
    private InputStream in = InputStream.nullInputStream();
    private OutputStream out = OutputStream.nullOutputStream();
    private volatile long deadlineNs;
    private volatile @Nullable Thread user;

    Wire(Socket plain, long patienceMs) {
        this.plain = plain;
        allow(patienceMs);
    }

    void connect(String address) throws IOException {
        Machine machine = Machine.parse(address);
        plain.connect(new InetSocketAddress(machine.host(), machine.port()));
    }

    void secure(SharedSecretTls tls, boolean dials) throws IOException {
        plain.setTcpNoDelay(true);
        Socket secure = tls.secure(plain, dials);
        in = new BufferedInputStream(secure.getInputStream(), BUFFER_BYTES);
        out = new BufferedOutputStream(secure.getOutputStream(), BUFFER_BYTES);
    }

    /** A socket's writes have no time limit, and an interrupt ends none of its calls. So whoever sees it {@link #isOverdue} closes it. */
    void allow(long patienceMs) {
        deadlineNs = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(patienceMs);
        user = Thread.currentThread();
    }

    /** The same while nobody uses it. */
    void rest(long patienceMs) {
        allow(patienceMs);
        user = null;
    }

    boolean isOverdue() {
        Thread using = user;
        return System.nanoTime() - deadlineNs > 0 || (using != null && using.isInterrupted());
    }

    boolean isClosed() {
        return plain.isClosed();
    }

    void write(int kind, ByteString body) throws IOException {
        out.write(ByteBuffer.allocate(Integer.BYTES + 1)
                .putInt(body.size())
                .put((byte) kind)
                .array());
        body.writeTo(out);
        out.flush();
    }

    Received read() throws IOException {
        DataInputStream data = new DataInputStream(in);
        int length = data.readInt();
        int kind = data.readUnsignedByte();
        if (length < 0 || length > MOST_BYTES) {
            throw new IOException("a frame has " + length + " bytes, over the limit of " + MOST_BYTES);
        }
        byte[] body = new byte[length];
        data.readFully(body);
        return new Received(kind, UnsafeByteOperations.unsafeWrap(body));
    }

    /** Throws what the other replica gives as its reason, if it refuses. */
    Received call(int kind, ByteString body, long patienceMs) throws IOException {
        allow(patienceMs);
        write(kind, body);
        Received answer = read();
        if (answer.kind() != Frame.Kind.REPLY.code) {
            throw new Refusal(answer.body().toStringUtf8());
        }
        return answer;
    }

    static ByteString bytesOf(Encoder fields) {
        return UnsafeByteOperations.unsafeWrap(
                fields.bytes().array(), fields.bytes().offset(), fields.length());
    }

    /** An answer, and so no fault of the connection's. */
    static final class Refusal extends IOException {
        private static final long serialVersionUID = 1;

        Refusal(String reason) {
            super(reason);
        }
    }

    @Override
    public void close() {
        try {
            plain.close(); // That of TLS would wait for a blocked write.
        } catch (IOException alreadyBroken) {
            // It is of no further use either way.
        }
    }
}
