package io.lanner.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.amqp.message.Codec;
import io.lanner.core.wire.Bytes;
import io.lanner.gateway.Gates;
import io.lanner.gateway.Listening;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.qpid.protonj2.engine.Receiver;
import org.apache.qpid.protonj2.engine.Sender;
import org.apache.qpid.protonj2.engine.Session;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.UnsignedLong;
import org.apache.qpid.protonj2.types.messaging.Accepted;
import org.apache.qpid.protonj2.types.messaging.AmqpSequence;
import org.apache.qpid.protonj2.types.messaging.AmqpValue;
import org.apache.qpid.protonj2.types.messaging.ApplicationProperties;
import org.apache.qpid.protonj2.types.messaging.Data;
import org.apache.qpid.protonj2.types.messaging.DeliveryAnnotations;
import org.apache.qpid.protonj2.types.messaging.Footer;
import org.apache.qpid.protonj2.types.messaging.Header;
import org.apache.qpid.protonj2.types.messaging.MessageAnnotations;
import org.apache.qpid.protonj2.types.messaging.Properties;
import org.apache.qpid.protonj2.types.messaging.Rejected;
import org.apache.qpid.protonj2.types.transport.AmqpError;
import org.apache.qpid.protonj2.types.transport.ConnectionError;
import org.apache.qpid.protonj2.types.transport.Flow;
import org.apache.qpid.protonj2.types.transport.LinkError;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Exact bytes, and clients that misbehave. */
class WireTest extends AmqpTest {
    private static final int WHOLE = Integer.MAX_VALUE / 2;

    private final Codec codec = new Codec();
    private final List<RawClient> clients = new ArrayList<>();

    @AfterEach
    void disconnect() throws IOException {
        for (RawClient client : clients) {
            client.close();
        }
    }

    private RawClient connect(Consumer<Session> setUp) throws IOException {
        clients.add(new RawClient(gateway.port(), token, setUp));
        return clients.get(clients.size() - 1);
    }

    private RawClient connect() throws IOException {
        return connect(session -> {});
    }

    private void restartGateway(Duration patience, int mostStrangers) {
        gateway.close();
        gateway = AmqpGateway.start(
                new Gates(host),
                new Listening(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), null),
                patience,
                mostStrangers);
    }

    private byte[] encode(Object... sections) {
        return codec.encode(sections).toArray();
    }

    private static byte[] hex(String text) {
        return HexFormat.of().parseHex(text.replace(" ", ""));
    }

    @Test
    void aMessageOfAnyShapeComesBackBitForBitHoweverItWasCut() throws IOException {
        Header header = new Header().setPriority((byte) 9).setFirstAcquirer(true);
        Properties properties = new Properties()
                .setMessageId(UUID.randomUUID())
                .setCorrelationId(UnsignedLong.valueOf(7))
                .setSubject("😀".repeat(200))
                .setReplyTo("amqp://elsewhere/a+b");
        List<byte[]> messages = List.of(
                encode(
                        header,
                        new MessageAnnotations(Map.of(Symbol.valueOf("x-opt-a"), List.of(1, 2L))),
                        properties,
                        new ApplicationProperties(Map.of("f", 1.5f)),
                        new Data(new byte[] {1}),
                        new Data(new byte[0]),
                        new Data(randomBytes(300)),
                        new Footer(Map.of(Symbol.valueOf("x-opt-sum"), 3))),
                encode(new AmqpSequence<>(List.of("a")), new AmqpSequence<>(List.of(2))),
                encode(new AmqpValue<>(Map.of("a", List.of(true)))),
                encode(new AmqpValue<>(null)),
                encode(properties),
                hex("00 80 0000000000000077 b1 00000002 6869"),
                hex("00 a3 10" + HexFormat.of().formatHex("amqp:data:binary".getBytes(UTF_8)) + "a0 01 ff"),
                hex("00 53 77 00 a3 01 78 00 53 01 a1 01 79"));
        RawClient client = connect();
        Sender sender = client.sender("q");

        for (int pieceBytes : new int[] {WHOLE, 1, 7}) {
            messages.forEach(message ->
                    assertThat(client.send(sender, message, pieceBytes)).isEqualTo(Accepted.getInstance()));

            assertThat(queue.peek().bodySize()).isEqualTo(301);
            assertThat(client.receive(client.receiver("q"), messages.size())).containsExactlyElementsOf(messages);
        }
    }

    @Test
    void largeMessagesOfManySectionsPassANarrowWindowOnTwoLinks() throws IOException {
        byte[] message = encode(Stream.generate(() -> new Data(randomBytes(262_144 / 2)))
                .limit(20)
                .toArray());
        RawClient client = connect(session -> session.setIncomingCapacity(4 * 4096));
        Sender sender = client.sender("q");
        client.send(sender, message, 100_000);
        manager.createQueue("other").send(new byte[100_000]);
        AtomicBoolean otherCame = new AtomicBoolean();
        client.receiver("other")
                .deliveryReadHandler(delivery -> {
                    delivery.readAll();
                    otherCame.set(!delivery.isPartial());
                })
                .open()
                .addCredit(1);

        assertThat(Arrays.mismatch(client.receive(client.receiver("q"), 1).get(0), message))
                .isEqualTo(-1);
        client.await(otherCame::get);
    }

    @Test
    void deliveryAnnotationsEndAtTheFirstHop() throws IOException {
        RawClient client = connect();
        client.send(
                client.sender("q"),
                encode(new DeliveryAnnotations(Map.of(Symbol.valueOf("x-opt-hop"), 1)), new AmqpValue<>("hi")),
                WHOLE);

        assertThat(client.receive(client.receiver("q"), 1)).containsExactly(encode(new AmqpValue<>("hi")));
    }

    @Test
    void aDeadLetterGainsItsReasonAndKeepsTheBytesAfterItsAnnotations() throws IOException {
        Symbol reason = Symbol.valueOf("x-opt-lanner-reason");
        byte[] map = encode(new AmqpValue<>(Map.of("a", 1)));
        byte[] data = encode(new Properties().setSubject("s"), new Data(new byte[] {1}), new Data(new byte[] {2}));
        RawClient client = connect();
        Sender sender = client.sender("q");
        client.send(sender, map, WHOLE);
        client.send(
                sender,
                encode(
                        new MessageAnnotations(Map.of(reason, "stale")),
                        new Properties().setSubject("s"),
                        new Data(new byte[] {1}),
                        new Data(new byte[] {2})),
                WHOLE);
        manager.inTransaction(
                tx -> queue.receiveBatch(2, Duration.ZERO, tx).forEach(message -> queue.reject(message, tx)));
        String why = manager.deadLetters().plain().peek().reason().orElseThrow();

        List<byte[]> dead = client.receive(client.receiver("./deadletter$"), 2);

        assertThat(dead.get(0)).endsWith(map);
        assertThat(dead.get(1)).endsWith(data);
        assertThat(dead)
                .allSatisfy(message -> assertThat(new String(message, UTF_8))
                        .containsOnlyOnce(reason.toString())
                        .contains("RECEIVE_REJECTED", why)
                        .doesNotContain("stale"));
    }

    @Test
    void aMalformedMessageIsRejectedAndTheLinkGoesOn() throws IOException {
        Object nested = List.of();
        for (int depth = 0; depth < 200; depth++) {
            nested = List.of(nested);
        }
        RawClient client = connect();
        Sender sender = client.sender("q");

        for (byte[] bad : List.of(
                hex("a1 01 78"),
                hex("00 53 75 a0 05 01"),
                hex("00 53 75 b0 7fffffff"),
                hex("00 53 75 a1 00"),
                hex("00 53 10 45"),
                hex("00 53 77 40 00 53 70 45"),
                hex("00 53 77 40 00 53 77 40"),
                hex("00 53 74 d1 7fffffff"),
                hex("00 53 74 c1 0e 02 a1 01 61 f0 00000005 7fffffff 40"),
                hex("00 53 73 c0 02 05 ff"),
                encode(new ApplicationProperties(Map.of("deep", nested))),
                encode(Stream.generate(() -> new Data(new byte[1]))
                        .limit(10_000)
                        .toArray()))) {
            assertThat(client.send(sender, bad, WHOLE))
                    .as(HexFormat.of().formatHex(bad, 0, Math.min(bad.length, 20)))
                    .isInstanceOf(Rejected.class);
        }

        assertThat(client.send(sender, encode(new AmqpValue<>("good")), WHOLE)).isEqualTo(Accepted.getInstance());
        assertThat(queue).hasSize(1);
    }

    @Test
    void damagedMessagesAreAcceptedOrRejectedAndThoseAcceptedCanBeReceived() throws IOException {
        byte[] sound = encode(
                new Header().setDurable(true),
                new Properties().setSubject("s").setCorrelationId("c"),
                new ApplicationProperties(Map.of("a", 1, "b", "two")),
                new Data(new byte[3]));
        RawClient client = connect();
        Sender sender = client.sender("q");
        Random random = new Random(1);

        for (int round = 0; round < 1500; round++) {
            byte[] damaged = sound.clone();
            damaged[random.nextInt(sound.length)] = (byte) random.nextInt();
            assertThat(client.send(sender, damaged, WHOLE)).isInstanceOfAny(Accepted.class, Rejected.class);
        }

        assertThat(client.receive(client.receiver("q"), (int) queue.info().count()))
                .hasSizeBetween(100, 1400);
    }

    @Test
    void anAbortedOrCutOffMessageLeavesNothing() throws IOException {
        RawClient client = connect();
        Sender sender = client.sender("q");
        byte[] message = encode(new Data(new byte[3 << 20]));
        sender.next().streamBytes(Codec.view(new Bytes(message, 0, 2 << 20))).abort();
        client.send(sender, encode(new AmqpValue<>("whole")), WHOLE);
        sender.next().streamBytes(Codec.view(new Bytes(message, 0, 2 << 20)));

        client.close();

        eventually(() -> manager.status().connections() == 1);
        assertThat(queue).extracting(Message::bodyText).containsExactly("whole");
    }

    @Test
    void aRefusalOfASettledMessageClosesItsLink() throws IOException {
        RawClient client = connect();
        Sender sender = client.sender("q");
        manager.deleteQueue("q");

        sender.next().settle().writeBytes(Codec.view(codec.encode(new AmqpValue<>("lost"))));

        client.await(sender::isRemotelyClosed);
        assertThat(sender.getRemoteCondition().getCondition()).isEqualTo(AmqpError.NOT_FOUND);
    }

    @Test
    void aMessageThatIsTooLargeForItsLinkStaysUnmarked() throws IOException {
        queue.send(new byte[1000]);
        RawClient client = connect();
        Receiver receiver = client.receiver("q")
                .setMaxMessageSize(UnsignedLong.valueOf(500))
                .open()
                .addCredit(1);

        client.await(receiver::isRemotelyClosed);

        assertThat(receiver.getRemoteCondition().getCondition()).isEqualTo(LinkError.MESSAGE_SIZE_EXCEEDED);
        assertThat(queue.peek().isRedelivered()).isFalse();
    }

    @Test
    void aClientThatStopsReadingHoldsFewMessagesAndTheyReturnWhenItGoes() throws IOException {
        RawClient client = connect();
        client.socket.setReceiveBufferSize(1 << 16);
        client.receiver("q").open().addCredit(1_000_000);
        client.sender("q");

        for (int i = 0; i < 200; i++) {
            queue.send(new byte[500_000]);
        }

        assertThat(queue.info().locked()).isBetween(1L, 50L);
        client.close();
        eventually(() -> queue.info().locked() == 0);
        assertThat(queue.info().count()).isEqualTo(200);
    }

    @Test
    void aBadFrameEndsItsConnectionWithTheReasonAndItsMessagesReturn() throws IOException {
        queue.send("held");
        for (String frame : List.of("7fffffff 02000000", "00000004 02000000", "0000000c 02000000 ffffffff")) {
            RawClient client = connect();
            Receiver receiver = client.receiver("q").open().addCredit(1);
            client.await(receiver::hasUnsettled);

            client.write(hex(frame));

            client.await(client.connection::isRemotelyClosed);
            assertThat(client.connection.getRemoteCondition().getCondition()).isEqualTo(ConnectionError.FRAMING_ERROR);
        }
        assertThat(queue.peek().deliveryCount()).isEqualTo(4);
    }

    @Test
    void whoeverSkipsSaslOrSpeaksAnotherProtocolIsToldAndDropped() throws IOException {
        for (String greeting : List.of("AMQP\0\1\0\0", "AMQP\0\0\11\1", "GET / HTTP/1.1\r\n\r\n")) {
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), gateway.port())) {
                socket.getOutputStream().write(greeting.getBytes(UTF_8));

                assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                        .isEqualTo("AMQP\3\1\0\0");
            }
        }
    }

    @Test
    void anIdleClientGetsHeartbeatsAndASilentOneIsDropped() throws IOException {
        restartGateway(Duration.ofSeconds(1), 10);
        queue.send("held");
        RawClient client = connect(session -> session.getConnection().setIdleTimeout(100));
        client.receiver("q").open().addCredit(1);

        try (Socket stranger = new Socket(InetAddress.getLoopbackAddress(), gateway.port())) {
            int heartbeats = 0;
            while (!client.connection.isRemotelyClosed()) {
                heartbeats += client.read() == 8 ? 1 : 0;
            }

            assertThat(heartbeats).isPositive();
            assertThat(client.connection.getRemoteCondition().getDescription()).contains("idle");
            assertThat(queue.peek().isRedelivered()).isTrue();
            assertThat(stranger.getInputStream().read()).isEqualTo(-1);
        }
    }

    @Test
    void aStrangerMakesWayForANewClientAndOneThatHasSignedInDoesNot() throws IOException {
        restartGateway(Duration.ofHours(1), 1);
        queue.send("wanted");
        RawClient member = connect();

        try (Socket stranger = new Socket(InetAddress.getLoopbackAddress(), gateway.port())) {
            stranger.setSoTimeout(30_000);
            connect();

            assertThat(stranger.getInputStream().read()).isEqualTo(-1);
        }
        assertThat(member.receive(member.receiver("q"), 1)).hasSize(1);
    }

    @Test
    void theLargestCreditIsCredit() throws IOException {
        queue.send("wanted");
        RawClient client = connect();
        Receiver receiver = client.receiver("q").open();
        client.await(receiver::isRemotelyOpen);

        client.writeFrame(new Flow()
                .setNextIncomingId(0)
                .setIncomingWindow(10)
                .setNextOutgoingId(0)
                .setOutgoingWindow(10)
                .setHandle(0)
                .setDeliveryCount(0)
                .setLinkCredit(0xFFFF_FFFFL));

        eventually(() -> queue.info().locked() == 1);
    }

    @Test
    void aLargeFrameBeforeSigningInEndsTheConnectionAtOnce() throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), gateway.port())) {
            socket.setSoTimeout(30_000);
            socket.getOutputStream().write(hex("414d5150 03010000 00020000 02010000"));

            assertThat(socket.getInputStream().readAllBytes()).hasSizeLessThan(100);
        }
    }
}
