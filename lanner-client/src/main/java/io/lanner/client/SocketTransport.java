package io.lanner.client;

import io.lanner.core.address.Machine;
import io.lanner.core.wire.Bytes;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/** TCP through a plain socket, which unlike a channel survives the interrupt of a thread that uses it. */
final class SocketTransport implements Transport {
    private static final int CONNECT_MS = 5000;

    private static final int HANDSHAKE_MS = 30_000;

    /** A replica that is stopped dead must not keep a client from the others for long. */
    static final int REPLICA_MS = 2000;

    /** The one beneath any TLS, whose own close would wait for a blocked write. */
    private final Socket socket;

    private final InputStream in;
    private final OutputStream out;

    /** Starts TLS on a connected socket. */
    interface Securing {
        Socket secure(Socket plain) throws IOException;
    }

    SocketTransport(InetSocketAddress address, @Nullable Securing tls, boolean ofReplica) throws IOException {
        socket = new Socket(Proxy.NO_PROXY);
        try {
            socket.connect(address, ofReplica ? REPLICA_MS : CONNECT_MS);
            socket.setTcpNoDelay(true);
            socket.setKeepAlive(true);
            socket.setSoTimeout(ofReplica ? REPLICA_MS : HANDSHAKE_MS);
            Socket outer = tls == null ? socket : tls.secure(socket);
            socket.setSoTimeout(POLL_MS);
            in = outer.getInputStream();
            out = outer.getOutputStream();
        } catch (IOException | RuntimeException e) {
            socket.close();
            throw e;
        }
    }

    /** Checks that the certificate is for that host. */
    static Socket startTls(Socket plain, Machine machine, SSLContext context) throws IOException {
        SSLSocket socket =
                (SSLSocket) context.getSocketFactory().createSocket(plain, machine.host(), machine.port(), true);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
        socket.startHandshake();
        return socket;
    }

    @Override
    public void read(ByteBuffer into) throws IOException {
        try {
            int count = in.read(into.array(), into.position(), into.remaining());
            if (count < 0) {
                throw new EOFException("the connection was closed");
            }
            into.position(into.position() + count);
        } catch (SocketTimeoutException pollRanOut) {
            // The caller looks at its interrupt flag and comes back.
        }
    }

    @Override
    public void write(Bytes bytes) throws IOException {
        out.write(bytes.array(), bytes.offset(), bytes.length());
    }

    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException alreadyBroken) {
            // It is of no further use either way.
        }
    }
}
