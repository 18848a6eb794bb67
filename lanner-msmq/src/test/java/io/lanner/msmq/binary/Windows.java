package io.lanner.msmq.binary;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.wire.Bytes;
import io.lanner.msmq.Samples;
import io.lanner.msmq.model.MsmqMessage;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;

/** One end of a session, which a test plays packet by packet. */
final class Windows implements AutoCloseable {
    static final UUID ID = UUID.fromString("557358d1-9150-9595-4997-b6e611ea26c6");
    private static final int PATIENCE_MS = 20_000;

    private final Socket socket;
    private final DataInputStream in;
    private int received;
    private int stored;

    Windows(Socket socket) throws IOException {
        this.socket = socket;
        socket.setSoTimeout(PATIENCE_MS);
        socket.setTcpNoDelay(true);
        in = new DataInputStream(socket.getInputStream());
    }

    /** With the samples' handshake, but for a direct name. */
    static Windows dial(int port) throws IOException {
        Windows windows = new Windows(new Socket(InetAddress.getLoopbackAddress(), port));
        byte[] request = Samples.hex("mqqb-frame3-establish-request.hex");
        Arrays.fill(request, 36, 52, (byte) 0);
        windows.write(request);
        Packet.Establish answer = (Packet.Establish) windows.read();
        assertThat(List.of(answer.client(), answer.stamp(), answer.refused())).containsExactly(ID, 501_140_046L, false);
        windows.write(Samples.hex("mqqb-frame5-parameters-request.hex"));
        assertThat(windows.read()).isEqualTo(new Packet.Parameters(1496, 120_000, 64));
        return windows;
    }

    static Windows accept(ServerSocket listener, int window) throws IOException {
        listener.setSoTimeout(PATIENCE_MS);
        Windows windows = new Windows(listener.accept());
        Packet.Establish request = (Packet.Establish) windows.read();
        assertThat(request.server()).isEqualTo(new UUID(0, 0));
        windows.write(new Packet.Establish(request.client(), ID, request.stamp(), request.system(), false));
        Packet.Parameters parameters = (Packet.Parameters) windows.read();
        windows.write(new Packet.Parameters(parameters.recoverableAckMs(), parameters.ackMs(), window));
        return windows;
    }

    void write(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    void write(Packet packet) throws IOException {
        write(PacketWriter.write(packet).toArray());
    }

    void send(MsmqMessage message) throws IOException {
        write(Packet.User.of(message, new UUID(0, 0)));
    }

    Packet read() throws IOException {
        byte[] head = new byte[Packet.HEAD_BYTES];
        in.readFully(head);
        byte[] packet = Arrays.copyOf(head, PacketReader.lengthOf(Bytes.of(head)));
        in.readFully(packet, head.length, packet.length - head.length);
        return PacketReader.read(Bytes.of(packet));
    }

    /** The next user message, which it acknowledges. */
    MsmqMessage take() throws IOException {
        Packet packet = read();
        if (!(packet instanceof Packet.User user)) {
            return take();
        }
        boolean recoverable = user.message().handling().recoverable();
        stored += recoverable ? 1 : 0;
        write(new Packet.SessionAck(++received, recoverable ? stored : 0, recoverable ? 1 : 0, 0, 0, 64));
        return user.message();
    }

    /** All that comes until the other end hangs up, which it has to. */
    byte[] rest() throws IOException {
        try {
            return in.readAllBytes();
        } catch (SocketException reset) {
            return new byte[0];
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
