package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.amqp.message.Codec;
import io.lanner.core.wire.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.security.Principal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.qpid.protonj2.buffer.ProtonBuffer;
import org.apache.qpid.protonj2.codec.CodecFactory;
import org.apache.qpid.protonj2.codec.Decoder;
import org.apache.qpid.protonj2.engine.Connection;
import org.apache.qpid.protonj2.engine.Engine;
import org.apache.qpid.protonj2.engine.EngineFactory;
import org.apache.qpid.protonj2.engine.IncomingDelivery;
import org.apache.qpid.protonj2.engine.Receiver;
import org.apache.qpid.protonj2.engine.Session;
import org.apache.qpid.protonj2.engine.sasl.client.SaslAuthenticator;
import org.apache.qpid.protonj2.engine.sasl.client.SaslCredentialsProvider;
import org.apache.qpid.protonj2.types.messaging.Accepted;
import org.apache.qpid.protonj2.types.messaging.Data;
import org.apache.qpid.protonj2.types.messaging.Source;
import org.apache.qpid.protonj2.types.messaging.Target;
import org.jspecify.annotations.Nullable;

/** AMQP on a bare socket, since a JMS client takes threads for each connection. */
final class AmqpMember implements Crowd.Member {
    private static final byte[] EMPTY_FRAME = {0, 0, 0, 8, 2, 0, 0, 0};

    private record Owner(String username, String password) implements SaslCredentialsProvider {
        @Override
        public @Nullable String vhost() {
            return null;
        }

        @Override
        public @Nullable Principal localPrincipal() {
            return null;
        }
    }

    private final Socket socket;
    private final Engine engine = EngineFactory.PROTON.createEngine();
    private final ByteArrayOutputStream unsent = new ByteArrayOutputStream();
    private final List<IncomingDelivery> deliveries = new ArrayList<>();
    private final Connection connection;

    AmqpMember(Socket socket, String token) {
        this.socket = socket;
        engine.outputConsumer(frame -> unsent.writeBytes(Codec.copy(frame).toArray()));
        engine.saslDriver().client().setListener(new SaslAuthenticator(new Owner("owner", token)));
        connection = engine.start()
                .openHandler(opened -> {})
                .closeHandler(closed -> {})
                .open();
    }

    @Override
    public void ping() throws IOException {
        Session session = connection.session().openHandler(opened -> {}).open();
        await(session::isRemotelyOpen);
    }

    @Override
    public void keepAlive() throws IOException {
        if (connection.isLocallyOpen()) {
            socket.getOutputStream().write(EMPTY_FRAME);
        }
    }

    @Override
    public void ask() throws IOException {
        Receiver receiver = connection
                .session()
                .openHandler(opened -> {})
                .open()
                .receiver("waiter")
                .setSource(new Source().setAddress("q"))
                .setTarget(new Target())
                .openHandler(opened -> {})
                .deliveryReadHandler(deliveries::add)
                .open()
                .addCredit(1);
        await(receiver::isRemotelyOpen);
    }

    @Override
    public String take() throws IOException {
        await(() -> !deliveries.isEmpty());
        ProtonBuffer message = deliveries.get(0).readAll();
        deliveries.get(0).disposition(Accepted.getInstance(), true);
        connection.close();
        await(connection::isRemotelyClosed);
        Decoder decoder = CodecFactory.getDecoder();
        while (true) {
            if (decoder.readObject(message, decoder.newDecoderState()) instanceof Data body) {
                return new String(body.getValue(), UTF_8);
            }
        }
    }

    private void await(BooleanSupplier condition) throws IOException {
        while (!condition.getAsBoolean()) {
            unsent.writeTo(socket.getOutputStream());
            unsent.reset();
            byte[] bytes = new byte[1024];
            int count = socket.getInputStream().read(bytes);
            if (count < 0) {
                throw new EOFException("the server hung up: " + connection.getRemoteCondition());
            }
            engine.ingest(Codec.view(new Bytes(bytes, 0, count)).convertToReadOnly());
        }
    }
}
