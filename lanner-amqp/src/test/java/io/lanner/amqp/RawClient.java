package io.lanner.amqp;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.amqp.message.Codec;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.security.Principal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.qpid.protonj2.engine.Connection;
import org.apache.qpid.protonj2.engine.Engine;
import org.apache.qpid.protonj2.engine.EngineFactory;
import org.apache.qpid.protonj2.engine.OutgoingDelivery;
import org.apache.qpid.protonj2.engine.Receiver;
import org.apache.qpid.protonj2.engine.Sender;
import org.apache.qpid.protonj2.engine.Session;
import org.apache.qpid.protonj2.engine.impl.ProtonDeliveryTagGenerator;
import org.apache.qpid.protonj2.engine.sasl.client.SaslAuthenticator;
import org.apache.qpid.protonj2.engine.sasl.client.SaslCredentialsProvider;
import org.apache.qpid.protonj2.types.messaging.Accepted;
import org.apache.qpid.protonj2.types.messaging.Source;
import org.apache.qpid.protonj2.types.messaging.Target;
import org.apache.qpid.protonj2.types.transport.DeliveryState;

/** protonj2's engine on a blocking socket, for sending exact bytes and misbehaving. */
final class RawClient implements AutoCloseable {
    final Socket socket;
    final Connection connection;
    final Session session;
    private final Engine engine = EngineFactory.PROTON.createEngine();
    private int links;
    private boolean hungUp;

    RawClient(int port, String token, Consumer<Session> setUp) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(30_000);
        engine.outputConsumer(frame -> write(Codec.copy(frame).toArray()));
        engine.saslDriver().client().setListener(new SaslAuthenticator(new SaslCredentialsProvider() {
            @Override
            public String vhost() {
                return null;
            }

            @Override
            public String username() {
                return "owner";
            }

            @Override
            public String password() {
                return token;
            }

            @Override
            public Principal localPrincipal() {
                return null;
            }
        }));
        connection = engine.start().setMaxFrameSize(4096);
        session = connection.session();
        setUp.accept(session);
        connection.open();
        session.open();
        await(session::isRemotelyOpen);
    }

    void write(byte[] bytes) {
        try {
            socket.getOutputStream().write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Sender sender(String address) {
        Sender sender = session.sender("link" + links++)
                .setSource(new Source())
                .setTarget(new Target().setAddress(address))
                .setDeliveryTagGenerator(ProtonDeliveryTagGenerator.BUILTIN.SEQUENTIAL.createGenerator())
                .open();
        await(sender::isSendable);
        return sender;
    }

    Receiver receiver(String address) {
        return session.receiver("link" + links++)
                .setSource(new Source().setAddress(address))
                .setTarget(new Target());
    }

    /** For what protonj2 would not write itself. */
    void writeFrame(Object performative) {
        Bytes body = new Codec().encode(performative);
        write(new Encoder(64)
                .putInt(8 + body.length())
                .putInt(0x0200_0000)
                .putRaw(body)
                .bytes()
                .toArray());
    }

    /** In pieces of that size. */
    DeliveryState send(Sender sender, byte[] message, int pieceBytes) {
        OutgoingDelivery delivery = sender.next();
        for (int at = 0; delivery.isPartial(); at += pieceBytes) {
            delivery.streamBytes(
                    Codec.view(new Bytes(message, at, Math.min(pieceBytes, message.length - at))),
                    at + pieceBytes >= message.length);
        }
        await(delivery::isRemotelySettled);
        return delivery.getRemoteState();
    }

    /** Accepts them. */
    List<byte[]> receive(Receiver receiver, int count) {
        List<byte[]> whole = new ArrayList<>();
        ByteArrayOutputStream message = new ByteArrayOutputStream();
        receiver.deliveryReadHandler(delivery -> {
                    message.writeBytes(Codec.copy(delivery.readAll()).toArray());
                    if (!delivery.isPartial()) {
                        whole.add(message.toByteArray());
                        message.reset();
                        delivery.disposition(Accepted.getInstance(), true);
                    }
                })
                .open()
                .addCredit(count);
        await(() -> whole.size() == count);
        return whole;
    }

    void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            assertThat(hungUp)
                    .as("the server has hung up: %s", connection.getRemoteCondition())
                    .isFalse();
            read();
        }
    }

    /** Returns how many bytes came. */
    int read() {
        try {
            byte[] bytes = new byte[1 << 16];
            int count = socket.getInputStream().read(bytes);
            hungUp = count < 0;
            if (!hungUp) {
                engine.ingest(Codec.view(new Bytes(bytes, 0, count)).convertToReadOnly());
            }
            return count;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
