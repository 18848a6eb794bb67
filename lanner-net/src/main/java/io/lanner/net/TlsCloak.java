package io.lanner.net;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.link.Network;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** TLS over bytes that the engine carries, so that the relays between two machines can neither read nor alter them. */
final class TlsCloak implements Network.Cloak {
    /** Records are handed on in runs of up to this size, which saves a frame for each. */
    private static final int RUN_BYTES = 80 << 10;

    private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

    private interface Step {
        SSLEngineResult take() throws SSLException;
    }

    private final SSLEngine engine;
    private final Consumer<Bytes> out;

    /** The start of a record whose end has yet to come. */
    private ByteBuffer unfinished = NOTHING;

    private ByteBuffer plain = NOTHING;
    private ByteBuffer sealed = NOTHING;
    private @Nullable Bytes key;

    TlsCloak(SSLEngine engine, Consumer<Bytes> out) {
        this.engine = engine;
        this.out = out;
        if (engine.getUseClientMode()) {
            encrypt(Bytes.EMPTY);
        }
    }

    @Override
    public @Nullable Bytes key() {
        return key;
    }

    @Override
    public void encrypt(Bytes bytes) {
        ByteBuffer source = ByteBuffer.wrap(bytes.array(), bytes.offset(), bytes.length());
        int recordBytes = engine.getSession().getPacketBufferSize();
        sealed = roomy(sealed, bytes.length(), recordBytes);
        try {
            do {
                SSLEngineResult result = follow(() -> engine.wrap(source, sealed));
                if (result.bytesProduced() == 0 && source.hasRemaining()) {
                    throw new SSLException("the handshake is not over");
                }
                if (sealed.remaining() < recordBytes) {
                    flush(sealed, out);
                }
            } while (source.hasRemaining() || engine.getHandshakeStatus() == SSLEngineResult.HandshakeStatus.NEED_WRAP);
        } catch (SSLException e) {
            throw failure(e);
        }
        flush(sealed, out);
    }

    @Override
    public void decrypt(Bytes bytes, Consumer<Bytes> taker) {
        ByteBuffer source = ByteBuffer.wrap(bytes.array(), bytes.offset(), bytes.length());
        if (unfinished.hasRemaining()) {
            source = ByteBuffer.allocate(unfinished.remaining() + bytes.length())
                    .put(unfinished)
                    .put(source)
                    .flip();
        }
        int recordBytes = engine.getSession().getPacketBufferSize();
        plain = roomy(plain, source.remaining(), recordBytes);
        try {
            while (source.hasRemaining() && unwrap(source).getStatus() != SSLEngineResult.Status.BUFFER_UNDERFLOW) {
                if (engine.getHandshakeStatus() == SSLEngineResult.HandshakeStatus.NEED_WRAP) {
                    encrypt(Bytes.EMPTY);
                }
                if (plain.remaining() < recordBytes) {
                    flush(plain, taker);
                }
            }
        } catch (SSLException e) {
            throw failure(e);
        }
        unfinished = source.hasRemaining()
                ? ByteBuffer.allocate(source.remaining()).put(source).flip()
                : NOTHING;
        flush(plain, taker);
    }

    private SSLEngineResult unwrap(ByteBuffer source) throws SSLException {
        return follow(() -> engine.unwrap(source, plain));
    }

    private SSLEngineResult follow(Step step) throws SSLException {
        SSLEngineResult result;
        try {
            result = step.take();
        } catch (RuntimeException e) { // The JDK passes on whatever a handshake's task has thrown.
            throw new SSLException(e);
        }
        if (result.getStatus() == SSLEngineResult.Status.CLOSED
                || result.getStatus() == SSLEngineResult.Status.BUFFER_OVERFLOW) {
            throw new SSLException("the other end has closed it, or sent too large a record");
        }
        if (result.getHandshakeStatus() == SSLEngineResult.HandshakeStatus.FINISHED && key == null) {
            key = Tls.keyOf(engine.getSession());
        }
        for (Runnable task; (task = engine.getDelegatedTask()) != null; ) {
            task.run();
        }
        return result;
    }

    /** It grows with the traffic, as most links are quiet. */
    private static ByteBuffer roomy(ByteBuffer buffer, int bytes, int recordBytes) {
        int wanted = Math.min(bytes, RUN_BYTES) + 2 * recordBytes;
        return buffer.capacity() >= wanted
                ? buffer
                : ByteBuffer.allocate(Math.min(2 * bytes, RUN_BYTES) + 2 * recordBytes);
    }

    private static void flush(ByteBuffer buffer, Consumer<Bytes> taker) {
        int length = buffer.position();
        buffer.clear();
        if (length > 0) {
            taker.accept(new Bytes(buffer.array(), 0, length));
        }
    }

    private static MessageQueueException failure(SSLException cause) {
        return new MessageQueueException(ErrorCode.PROTOCOL_ERROR, TlsNetwork.describe(cause), cause);
    }
}
