package io.lanner.msmq.binary;

import static io.lanner.msmq.model.MalformedException.check;

import io.lanner.core.MessageQueueException;
import io.lanner.core.wire.Bytes;
import io.lanner.msmq.Station;
import io.lanner.msmq.model.MalformedException;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.NetSocket;
import io.vertx.core.parsetools.RecordParser;
import java.net.InetAddress;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One connection: its framing, its handshake and its time limits. Once it is open, either end may send messages. */
final class Session {
    static final int WINDOW = 64;
    private static final long ACK_MS = 20_000;
    private static final long RECOVERABLE_ACK_MS = 500;
    private static final long LONGEST_ACK_MS = 120_000;
    private static final long HANDSHAKE_NS = Duration.ofSeconds(60).toNanos();
    private static final long IDLE_NS = Duration.ofMinutes(5).toNanos();
    private static final UUID ANY_MANAGER = new UUID(0, 0);

    /** Hears that it has opened, and that it has ended. */
    interface Watcher {
        void onOpened(Session session);

        void onClosed(String reason);
    }

    private enum Phase {
        ESTABLISHING,
        NEGOTIATING,
        OPEN,
        CLOSED
    }

    final Station station;
    final String peer;
    final InetAddress address;
    final Outbound outbound = new Outbound(this);
    private final Inbound inbound;
    private final NetSocket socket;
    private final boolean dialled;
    private final RecordParser parser = RecordParser.newFixed(Packet.HEAD_BYTES);
    private final Set<Watcher> watchers = new LinkedHashSet<>();
    private final long startNs = System.nanoTime();
    private Phase phase = Phase.ESTABLISHING;
    private long ackMs = ACK_MS;
    private long activeNs = startNs;
    private @Nullable Buffer unsent;

    /** Of the packet that is on its way in. */
    private byte @Nullable [] head;

    private int reservedBytes;

    Session(Station station, NetSocket socket, String peer, InetAddress address, boolean dialled) {
        this.station = station;
        this.socket = socket;
        this.peer = peer;
        this.address = address;
        this.dialled = dialled;
        this.inbound = new Inbound(this);
        parser.handler(this::onBytes);
        socket.handler(bytes -> {
                    activeNs = System.nanoTime();
                    parser.handle(bytes);
                })
                .exceptionHandler(broken -> close("the connection broke: " + broken.getMessage()))
                .closeHandler(nothing -> close("the other end closed the connection"));
        if (dialled) {
            long upMs = System.nanoTime() / 1_000_000 & 0xFFFF_FFFFL;
            write(new Packet.Establish(
                    station.self(), ANY_MANAGER, upMs, Packet.Establish.SERVER | Packet.Establish.WITHOUT_PING, false));
        }
    }

    void watch(Watcher watcher) {
        watchers.add(watcher);
        if (phase == Phase.OPEN) {
            watcher.onOpened(this);
        }
    }

    void unwatch(Watcher watcher) {
        watchers.remove(watcher);
    }

    boolean isClosed() {
        return phase == Phase.CLOSED;
    }

    private void onBytes(Buffer bytes) {
        try {
            if (phase != Phase.CLOSED && head == null) {
                onHead(bytes.getBytes());
            } else if (phase != Phase.CLOSED && head != null) {
                byte[] packet = new byte[head.length + bytes.length()];
                System.arraycopy(head, 0, packet, 0, head.length);
                bytes.getBytes(packet, head.length);
                head = null;
                parser.fixedSizeMode(Packet.HEAD_BYTES);
                record(true, Bytes.of(packet));
                onPacket(PacketReader.read(Bytes.of(packet)));
            }
        } catch (MalformedException | MessageQueueException e) {
            station.warn("Closed the connection with " + peer + ": " + e.getMessage());
            close(String.valueOf(e.getMessage()));
        }
    }

    private void onHead(byte[] start) {
        int length;
        try {
            length = PacketReader.lengthOf(Bytes.of(start));
        } catch (MalformedException e) {
            record(true, Bytes.of(start));
            throw e;
        }
        check(phase == Phase.OPEN || length <= Packet.Establish.BYTES, "a message came before the handshake's end");
        station.memory().reserve(length);
        reservedBytes = length;
        head = start;
        parser.fixedSizeMode(length - Packet.HEAD_BYTES);
    }

    private void onPacket(Packet packet) {

        if (phase == Phase.OPEN && packet instanceof Packet.User user) {
            if (user.ack() != null) {
                outbound.onAck(user.ack());
            }
            // The memory of one that the engine has been given counts until that has answered.
            reservedBytes = inbound.onMessage(user, reservedBytes) ? 0 : reservedBytes;
        } else if (phase == Phase.OPEN && packet instanceof Packet.SessionAck ack) {
            outbound.onAck(ack);
        } else if (phase == Phase.ESTABLISHING && packet instanceof Packet.Establish establish) {
            onEstablish(establish);
        } else if (phase == Phase.NEGOTIATING && packet instanceof Packet.Parameters parameters) {
            onParameters(parameters);
        } else {
            throw new MalformedException("a packet came out of turn");
        }
        releaseHead();
    }

    private void releaseHead() {
        station.memory().release(reservedBytes);
        reservedBytes = 0;
    }

    private void onEstablish(Packet.Establish theirs) {
        phase = Phase.NEGOTIATING;
        if (dialled) {
            check(!theirs.refused() && theirs.client().equals(station.self()), "it has refused the session");
            write(new Packet.Parameters(RECOVERABLE_ACK_MS, ackMs, WINDOW));
            return;
        }
        boolean refused =
                !theirs.server().equals(ANY_MANAGER) && !theirs.server().equals(station.self());
        int system = Packet.Establish.SERVER | (theirs.system() & Packet.Establish.WITHOUT_PING);
        write(new Packet.Establish(theirs.client(), station.self(), theirs.stamp(), system, refused));
        check(!refused, "it wants the queue manager " + theirs.server() + "; have it use a direct format name");
    }

    private void onParameters(Packet.Parameters theirs) {
        if (!dialled) {
            ackMs = Math.max(ACK_MS, Math.min(theirs.ackMs(), LONGEST_ACK_MS));
            write(new Packet.Parameters(theirs.recoverableAckMs(), theirs.ackMs(), WINDOW));
        }
        phase = Phase.OPEN;
        outbound.setWindow(theirs.window());
        List.copyOf(watchers).forEach(watcher -> watcher.onOpened(this));
    }

    void write(Packet packet) {
        write(PacketWriter.write(packet));
    }

    /** What one turn writes leaves together. */
    void write(Bytes packet) {
        record(false, packet);
        if (unsent == null) {
            unsent = Buffer.buffer(packet.length());
            station.execute(this::flush);
        }
        unsent.appendBytes(packet.array(), packet.offset(), packet.length());
    }

    private void flush() {
        if (unsent != null) {
            socket.write(unsent).onSuccess(written -> activeNs = System.nanoTime());
            unsent = null;
            regulate();
        }
    }

    /** It reads nothing while the engine is behind, or the other end does not read its acknowledgments. */
    void regulate() {
        if (inbound.isBehind() || (socket.writeQueueFull() && !dialled)) {
            socket.pause();
            socket.drainHandler(nothing -> regulate());
        } else {
            socket.resume();
        }
    }

    private void record(boolean incoming, Bytes bytes) {
        station.capture().record("binary", socket.remoteAddress(), incoming, bytes);
    }

    void checkTime(long nowNs) {
        if (phase != Phase.OPEN && nowNs - startNs > HANDSHAKE_NS) {
            close("it did not finish the handshake");
        } else if (outbound.isWaiting()
                && nowNs - activeNs > Duration.ofMillis(2 * ackMs).toNanos()) {
            close("it does not acknowledge what it was sent");
        } else if (nowNs - activeNs > IDLE_NS) {
            close("the connection was idle");
        }
    }

    void close(String reason) {
        if (phase != Phase.CLOSED) {
            phase = Phase.CLOSED;
            flush();
            releaseHead();
            station.drop(socket);
            List.copyOf(watchers).forEach(watcher -> watcher.onClosed(reason));
        }
    }
}
