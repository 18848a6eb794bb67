package io.lanner.cluster;

import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Machine;
import io.lanner.net.SharedSecretTls;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;
import javax.net.ssl.SSLHandshakeException;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;

/** A replica's port, and its connections to the others. Each call takes a connection for itself, and each that is answered a thread. */
final class Wires implements Closeable {
    /** The kinds of call that are not Ratis's. */
    static final int REPORT = 16;

    static final int JOIN = 17;
    static final int PIN = 18;
    static final int READ = 19;
    static final int UNPIN = 20;

    private static final long HANDSHAKE_MS = 3000;
    private static final long IDLE_MS = 30_000;
    private static final long SWEEP_MS = 100;
    private static final int MOST_STRANGERS = 32;

    /** Answers the calls of one connection. */
    interface Desk extends AutoCloseable {
        ByteString answer(Wire.Received call) throws IOException;

        @Override
        void close();
    }

    private final SharedSecretTls tls;
    private final ServerSocket port;
    private final Set<Wire> open = ConcurrentHashMap.newKeySet();
    private final Deque<Wire> strangers = new ConcurrentLinkedDeque<>();
    private final Map<String, Deque<Wire>> idle = new ConcurrentHashMap<>();

    /** Takes the port, and answers nobody before {@link #serve}. */
    Wires(String address, SharedSecretTls tls) throws IOException {
        this.tls = tls;
        Machine machine = Machine.parse(address);
        port = new ServerSocket();
        try {
            port.bind(new InetSocketAddress(machine.host(), machine.port()));
        } catch (IOException e) {
            port.close();
            throw new MessageQueueException(
                    ErrorCode.PORT_UNAVAILABLE,
                    "cannot listen on " + address + " (" + e.getMessage()
                            + "); give --replica-address an address of this machine, with a free port",
                    e);
        }
    }

    void serve(Supplier<Desk> desks) {
        Threads.daemon("lanner-replica-port", () -> accept(desks)).start();
        Threads.daemon("lanner-replica-wires", this::sweep).start();
    }

    private void accept(Supplier<Desk> desks) {
        while (!port.isClosed()) {
            try {
                Wire wire = track(port.accept());
                strangers.add(wire);
                Wire oldest = strangers.size() > MOST_STRANGERS ? strangers.poll() : null;
                if (oldest != null) {
                    oldest.close();
                }
                Threads.daemon("lanner-replica-desk", () -> answer(wire, desks.get()))
                        .start();
            } catch (IOException closedOrOutOfHandles) {
                Threads.pause(SWEEP_MS);
            }
        }
    }

    private void answer(Wire wire, Desk desk) {
        try (wire;
                desk) {
            wire.secure(tls, false);
            strangers.remove(wire);
            while (true) {
                wire.allow(2 * IDLE_MS);
                Wire.Received call = wire.read();
                wire.allow(2 * IDLE_MS);
                Frame.Kind outcome = Frame.Kind.REPLY;
                ByteString answer;
                try {
                    answer = desk.answer(call);
                } catch (IOException | RuntimeException e) {
                    outcome = Frame.Kind.REFUSAL;
                    answer = ByteString.copyFromUtf8(String.valueOf(e.getMessage()));
                }
                wire.write(outcome.code, answer);
            }
        } catch (IOException ended) {
            strangers.remove(wire);
        }
    }

    private Wire track(Socket socket) {
        Wire wire = new Wire(socket, HANDSHAKE_MS);
        open.add(wire);
        if (port.isClosed()) {
            wire.close();
        }
        return wire;
    }

    private void sweep() {
        while (!port.isClosed() && Threads.pause(SWEEP_MS)) {
            open.stream().filter(Wire::isOverdue).forEach(Wire::close);
            open.removeIf(Wire::isClosed);
            idle.values().forEach(wires -> wires.removeIf(Wire::isClosed));
        }
    }

    /** For a caller that keeps it. */
    Wire dial(String address) throws IOException {
        Wire wire = track(new Socket());
        try {
            wire.connect(address);
            wire.secure(tls, true);
            return wire;
        } catch (IOException e) {
            throw explain(wire, e);
        }
    }

    Wire.Received call(String address, int kind, ByteString body, long patienceMs) throws IOException {
        Deque<Wire> spare = idle.computeIfAbsent(address, any -> new ConcurrentLinkedDeque<>());
        Wire kept = spare.poll();
        Wire wire = kept == null || kept.isClosed() ? dial(address) : kept;
        try {
            return wire.call(kind, body, patienceMs);
        } catch (Wire.Refusal e) {
            throw e;
        } catch (IOException e) {
            for (Wire other; (other = spare.poll()) != null; ) {
                other.close(); // Each would have to find out the same for itself.
            }
            throw explain(wire, e);
        } finally {
            if (!wire.isClosed()) {
                wire.rest(IDLE_MS);
                spare.push(wire);
            }
        }
    }

    private static IOException explain(Wire wire, IOException failure) {
        boolean overdue = wire.isClosed() && wire.isOverdue();
        wire.close();
        String reason = failure instanceof SSLHandshakeException && failure.getCause() instanceof CertificateException
                ? "it has another secret"
                : overdue
                        ? "it does not answer"
                        : failure instanceof UnknownHostException
                                ? "the host name is unknown"
                                : Objects.requireNonNullElse(failure.getMessage(), "it hung up");
        return new IOException(reason, failure);
    }

    @Override
    public void close() throws IOException {
        port.close();
        open.forEach(Wire::close);
    }
}
