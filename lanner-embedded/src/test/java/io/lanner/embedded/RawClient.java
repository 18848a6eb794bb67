package io.lanner.embedded;

import static io.lanner.embedded.Checks.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.ErrorCode;
import io.lanner.core.Trustees;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Verifier;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.UUID;

/** Speaks the protocol frame by frame, so that a test can get it wrong. */
final class RawClient implements AutoCloseable {
    static final Request.Hello HELLO = new Request.Hello(Trustees.OWNER, Bytes.of(new byte[Protocol.NONCE_BYTES]));

    private final Socket socket;
    private long number;

    RawClient(Host host) throws IOException {
        InetSocketAddress address = host.address().orElseThrow();
        socket = new Socket(address.getAddress(), address.getPort());
        socket.setSoTimeout((int) PATIENCE.toMillis());
    }

    Reply logIn(String token) throws IOException {
        Request.Hello hello = token.startsWith(Protocol.TOKEN_PREFIX)
                ? new Request.Hello(
                        Protocol.TOKEN_USER + Verifier.ofRandom(token).id(), HELLO.nonce())
                : HELLO;
        send(hello);
        Bytes exchange = Protocol.exchange(hello, (Reply.Challenge) read());
        send(new Request.Login(Verifier.Secret.of(token, Bytes.EMPTY, 0).proof(exchange), UUID.randomUUID(), 1, false));
        return read();
    }

    byte[] frame(Request request) {
        Encoder out = new Encoder(64);
        new Request.Frame(++number, number, request).encode(out);
        return out.bytes().toArray();
    }

    void send(Request request) throws IOException {
        write(frame(request));
    }

    void write(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    Reply read() throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        return Reply.Frame.decode(Bytes.of(in.readNBytes(in.readInt()))).reply();
    }

    /** Asserts one error and then the end of the connection, and returns the error's text. */
    String assertDropped(ErrorCode code) throws IOException {
        Reply.Failed failed = (Reply.Failed) read();
        assertThat(failed.code()).isEqualTo(code);
        assertThat(failed.message()).hasLineCount(1);
        assertThat(socket.getInputStream().read()).isEqualTo(-1);
        return failed.message();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
