package io.lanner.msmq.binary;

import static io.lanner.msmq.TestMachine.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.core.Acknowledgment;
import io.lanner.core.MessageId;
import io.lanner.core.QueueOptions;
import io.lanner.core.wire.Bytes;
import io.lanner.engine.foreign.Slot;
import io.lanner.msmq.Samples;
import io.lanner.msmq.TestMachine;
import io.lanner.msmq.model.MsmqMessage;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lanner against a stand-in for Windows, which also does what another Lanner never would. */
class SessionTest {
    private static final String ORDERS = "DIRECT=OS:A04BM02.example.com\\PRIVATE$\\orders";

    @TempDir
    Path temporary;

    private ServerSocket listener;
    private TestMachine lanner;
    private MessageQueue orders;
    private int lastId;

    @BeforeEach
    void start() throws IOException {
        listener = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
        open();
    }

    private void open() {
        lanner = new TestMachine(temporary, "till=127.0.0.1:" + listener.getLocalPort());
        orders = lanner.open("orders", QueueOptions.transactional());
    }

    private void restart() {
        lanner.close();
        open();
    }

    @AfterEach
    void stop() throws IOException {
        lanner.close();
        listener.close();
    }

    private MsmqMessage message(String destination, String body, Slot slot, Bytes extension) {
        return new MsmqMessage(
                new MessageId(Windows.ID, ++lastId),
                MsmqMessage.Times.unlimitedFrom(System.currentTimeMillis()),
                new MsmqMessage.Handling(0, true, false, false, 0),
                new MsmqMessage.Queues(destination, "", ""),
                new MsmqMessage.Content("", 0, MsmqMessage.NO_ID, 0, 0, 0, extension, Bytes.of(body.getBytes(UTF_8))),
                slot == null ? null : new MsmqMessage.Transactional(slot, 1, false));
    }

    private MsmqMessage plain(String destination, String body) {
        return message(destination, body, null, Bytes.EMPTY);
    }

    /** Returns where the order acknowledgment says that the stream stands. */
    private String offer(Windows windows, long sequence, long number, long previous) throws IOException {
        windows.send(message(
                ORDERS, sequence + "." + number, new Slot(sequence, number, previous, true, true), Bytes.EMPTY));
        MsmqMessage answer = windows.take();
        OrderAck ack = OrderAck.read(answer.content().body());
        assertThat(answer.queues().destination()).isEqualTo("DIRECT=TCP:127.0.0.1\\PRIVATE$\\order_queue$");
        assertThat(answer.content().messageClass()).isEqualTo(0xFF);
        return ack.sequence() + "." + ack.number();
    }

    private void answer(Windows windows, MsmqMessage to, int messageClass) throws IOException {
        Slot slot = to.transactional().slot();
        Bytes body = new OrderAck(slot.sequence(), slot.number(), slot.previous(), to.id()).write();
        windows.send(MsmqMessage.ordering(
                new MessageId(Windows.ID, ++lastId),
                0,
                false,
                new MsmqMessage.Queues(OrderAck.queueAt(InetAddress.getLoopbackAddress()), "", ""),
                MsmqMessage.Content.ordering(messageClass, body)));
    }

    private void sendInTransaction(String... bodies) {
        lanner.manager.inTransaction(tx -> Stream.of(bodies)
                .forEach(body -> lanner.manager.queue("till/private$/prices").send(body, tx)));
    }

    private long waiting() {
        return lanner.manager.outgoing().list().stream()
                .mapToLong(queue -> queue.count())
                .sum();
    }

    @Test
    void theSamplesMessageArrivesOnceAndIsAcknowledgedAsTheSampleIs() throws IOException {
        MessageQueue queue = lanner.open("./q", QueueOptions.defaults());

        for (int attempt = 0; attempt < 2; attempt++) {
            try (Windows windows = Windows.dial(lanner.binaryPort)) {
                windows.write(Samples.wholeMessage());
                assertThat(windows.read())
                        .isEqualTo(PacketReader.read(Bytes.of(Samples.hex("mqqb-frame8-session-ack.hex"))));
            }
        }

        assertThat(queue.browse())
                .singleElement()
                .extracting(
                        Message::id,
                        Message::label,
                        Message::bodyType,
                        Message::sourceMachine,
                        Message::sender,
                        Message::isExpress)
                .containsExactly(new MessageId(Windows.ID, 2286), "mqsender label", 8, "till", "msmq", true);
        try (Stream<Path> files = Files.list(temporary.resolve("capture"))) {
            assertThat(files.findFirst().orElseThrow())
                    .content()
                    .contains(
                            "binary from 127.0.0.1",
                            "2224 bytes",
                            "10 00 03 00 4c 49 4f 52 b0 08",
                            "binary to 127.0.0.1");
        }
    }

    @Test
    void aStreamTakesOnlyWhatFollowsAndRemembersThroughARestart() throws IOException {
        try (Windows windows = Windows.dial(lanner.binaryPort)) {
            assertThat(offer(windows, 7, 1, 0)).isEqualTo("7.1");
            assertThat(offer(windows, 7, 3, 2)).as("after a missing one").isEqualTo("7.1");
            assertThat(offer(windows, 7, 3, 1)).as("after a declared gap").isEqualTo("7.3");
        }
        restart();
        try (Windows windows = Windows.dial(lanner.binaryPort)) {
            assertThat(offer(windows, 7, 3, 0)).as("a repeat").isEqualTo("7.3");
            assertThat(offer(windows, 8, 2, 1))
                    .as("the middle of a new sequence")
                    .isEqualTo("7.3");
            assertThat(offer(windows, 8, 1, 0)).isEqualTo("8.1");
            assertThat(offer(windows, 7, 4, 0)).as("an old sequence").isEqualTo("8.1");
        }

        assertThat(orders.browse().map(Message::bodyText)).containsExactly("7.1", "7.3", "8.1");
    }

    @Test
    void whatCannotEnterItsQueueIsADeadLetterHere() throws IOException {
        lanner.manager.createQueue("closed");
        try (Windows windows = Windows.dial(lanner.binaryPort)) {
            windows.send(plain("DIRECT=TCP:127.0.0.1\\private$\\missing", "missing"));
            windows.send(plain("DIRECT=OS:a04bm02\\private$\\closed", "denied"));
            windows.send(plain("DIRECT=OS:till\\private$\\prices", "onward"));
            windows.send(plain("DIRECT=OS:a04bm02\\SYSTEM$;DEADXACT", "system"));
            windows.send(
                    message(ORDERS, "long", null, Bytes.of("x".repeat(50_000).getBytes(UTF_8))));
            windows.write(new Packet.User(plain(ORDERS, "secret"), new UUID(0, 0), Bytes.EMPTY, 5, 0, null));

            eventually(() -> assertThat(lanner.manager
                            .deadLetters()
                            .plain()
                            .browse()
                            .map(letter -> letter.bodyText().replace("x".repeat(50_000), "+") + " "
                                    + letter.acknowledgment().orElseThrow()))
                    .containsExactly(
                            "missing BAD_DESTINATION_QUEUE",
                            "denied ACCESS_DENIED",
                            "onward BAD_DESTINATION_QUEUE",
                            "system BAD_DESTINATION_QUEUE",
                            "+long QUEUE_EXCEED_MAXIMUM_SIZE",
                            "secret BAD_ENCRYPTION"));
        }
        assertThat(orders).isEmpty();
    }

    @Test
    void withoutItsUserNothingIsAcknowledgedOrKept() throws IOException {
        lanner.manager.users().remove("msmq");
        try (Windows windows = Windows.dial(lanner.binaryPort)) {
            windows.send(plain(ORDERS, "waits"));
            assertThat(windows.rest()).isEmpty();
        }
        assertThat(lanner.manager.status().messages()).isZero();
    }

    @Test
    void aBadPacketClosesOnlyItsOwnConnection() throws IOException {
        try (Windows bystander = Windows.dial(lanner.binaryPort)) {
            // The size, the signature, the lengths of the destination, the sender's id, the body and the extension.
            for (int offset : new int[] {8, 4, 64, 94, 168, 188}) {
                try (Windows windows = Windows.dial(lanner.binaryPort)) {
                    windows.write(ByteBuffer.wrap(Samples.wholeMessage())
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .putInt(offset, 0x7FFF_FFF0)
                            .array());
                    assertThat(windows.rest())
                            .as("with a bad field at " + offset)
                            .isEmpty();
                }
            }
            try (Windows rude = new Windows(new Socket(InetAddress.getLoopbackAddress(), lanner.binaryPort))) {
                rude.write(Samples.wholeMessage());
                assertThat(rude.rest()).as("with no handshake").isEmpty();
            }

            assertThat(offer(bystander, 1, 1, 0)).isEqualTo("1.1");
        }
        assertThat(lanner.manager.status().messages()).isEqualTo(1);
    }

    @Test
    void aMachineThatIsNotListedGetsNoAnswer() throws IOException {
        lanner.close();
        lanner = new TestMachine(temporary, "192.0.2.0/24");
        try (Windows stranger = new Windows(new Socket(InetAddress.getLoopbackAddress(), lanner.binaryPort))) {
            assertThat(stranger.rest()).isEmpty();
        }
    }

    @Test
    void aPingIsAnswered() throws IOException {
        byte[] ping = Samples.hex("mqqb-frame1-ping-request.hex");
        try (DatagramSocket socket = new DatagramSocket()) {
            socket.setSoTimeout(20_000);
            socket.send(new DatagramPacket(ping, ping.length, InetAddress.getLoopbackAddress(), lanner.pingPort));
            socket.receive(new DatagramPacket(ping, ping.length));
        }
        assertThat(Ping.read(Bytes.of(ping)))
                .isEqualTo(new Ping(1, 4, lanner.manager.status().id()));
    }

    @Test
    void aTransactionalMessageKeepsItsIdAndNumberUntilItsOrderIsAcknowledged() throws IOException {
        sendInTransaction("a", "b");
        List<MsmqMessage> first;
        try (Windows windows = Windows.accept(listener, 1)) {
            first = List.of(windows.take(), windows.take());
        }
        lanner.close();
        listener.close();
        start();
        sendInTransaction("c");

        try (Windows windows = Windows.accept(listener, 64)) {
            assertThat(List.of(windows.take(), windows.take()))
                    .usingRecursiveComparison()
                    .withEqualsForType(Bytes::hasSameContent, Bytes.class)
                    .isEqualTo(first);
            long sequence = first.get(0).transactional().slot().sequence();
            assertThat(first.stream().map(each -> each.transactional().slot()))
                    .containsExactly(new Slot(sequence, 1, 0, true, false), new Slot(sequence, 2, 1, false, true));
            assertThat(first.get(0).queues().destination()).isEqualTo("DIRECT=OS:till\\private$\\prices");
            assertThat(waiting()).isEqualTo(3);

            answer(windows, first.get(1), 0xFF);
            MsmqMessage third = windows.take();
            assertThat(third.transactional().slot().sequence()).isGreaterThan(sequence);
            assertThat(third.transactional().slot().number()).isEqualTo(1);
            answer(windows, third, 0xFF);
            eventually(() -> assertThat(waiting()).isZero());
        }
    }

    @Test
    void aRefusalMakesADeadLetterWhetherItComesBeforeOrAfterTheOrderAcknowledgment() throws IOException {
        sendInTransaction("early", "late", "received");
        MsmqMessage late;
        try (Windows windows = Windows.accept(listener, 64)) {
            MsmqMessage early = windows.take();
            late = windows.take();
            MsmqMessage received = windows.take();
            answer(windows, early, 0x8009);
            answer(windows, received, 0xFF);
            answer(windows, received, 0x4000);
            eventually(() -> assertThat(waiting()).isZero());
        }
        restart();

        try (Windows windows = Windows.dial(lanner.binaryPort)) {
            answer(windows, late, 0xC002);
            answer(windows, late, 0xC002);
            assertThat(offer(windows, 1, 1, 0)).isEqualTo("1.1");
        }

        assertThat(lanner.manager
                        .deadLetters()
                        .transactional()
                        .browse()
                        .map(letter -> letter.bodyText() + " "
                                + letter.acknowledgment().orElseThrow() + " " + letter.destinationQueue()))
                .containsExactly(
                        "early NOT_TRANSACTIONAL_QUEUE till/private$/prices",
                        "late RECEIVE_TIMEOUT till/private$/prices");
    }

    @Test
    void aPlainMessageThatWindowsRefusesComesBackAsADeadLetter() throws IOException {
        MessageId id = lanner.manager.queue("till/private$/prices").send("for a transactional queue");
        try (Windows windows = Windows.accept(listener, 64)) {
            MsmqMessage sent = windows.take();
            assertThat(sent.handling().acknowledge()).isEqualTo(4);
            windows.send(new MsmqMessage(
                    new MessageId(Windows.ID, 1),
                    sent.times(),
                    new MsmqMessage.Handling(3, true, false, false, 0),
                    new MsmqMessage.Queues(
                            sent.queues().administration(), "", sent.queues().destination()),
                    new MsmqMessage.Content(
                            "",
                            0x800A,
                            sent.id(),
                            0,
                            0,
                            0,
                            Bytes.EMPTY,
                            sent.content().body()),
                    null));

            assertThat(lanner.manager
                            .deadLetters()
                            .plain()
                            .receive(Duration.ofSeconds(20))
                            .orElseThrow())
                    .extracting(Message::id, Message::bodyText, Message::destinationQueue, Message::acknowledgment)
                    .containsExactly(
                            id,
                            "for a transactional queue",
                            "till/private$/prices",
                            Optional.of(Acknowledgment.NOT_TRANSACTIONAL_MESSAGE));
        }
    }

    @Test
    void aMessageExpiresWhileItsMachineIsDown() throws IOException {
        listener.close();
        MessageQueue prices = lanner.manager.queue("till/private$/prices");
        prices.send(
                prices.builder("stale").timeToReachQueue(Duration.ofMillis(200)).build());

        assertThat(lanner.manager
                        .deadLetters()
                        .plain()
                        .receive(Duration.ofSeconds(20))
                        .orElseThrow()
                        .acknowledgment())
                .contains(Acknowledgment.REACH_QUEUE_TIMEOUT);
    }
}
