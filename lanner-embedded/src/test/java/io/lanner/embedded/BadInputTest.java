package io.lanner.embedded;

import static io.lanner.embedded.Checks.PATIENCE;
import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.drain;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageId;
import io.lanner.core.QueueOptions;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Operation;
import io.lanner.core.wire.Protocol;
import io.lanner.core.wire.Reply;
import io.lanner.core.wire.Request;
import io.lanner.core.wire.Selector;
import io.lanner.core.wire.Sender;
import io.lanner.core.wire.Terms;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BadInputTest {
    private Host host;
    private String token;
    private QueueManager other;
    private MessageQueue orders;
    private RawClient raw;

    @BeforeEach
    void start(@TempDir Path data) throws IOException {
        host = Host.start(data, EmbeddedOptions.defaults());
        token = Files.readString(data.resolve("owner.token")).strip();
        other = QueueManager.connect(data);
        orders = other.createQueue("orders");
        raw = new RawClient(host);
    }

    @AfterEach
    void otherClientsCarryOn() throws IOException {
        try {
            MessageQueue queue = other.createQueue("afterwards");
            queue.send("still served");
            assertThat(drain(queue)).containsExactly("still served");
        } finally {
            raw.close();
            other.close();
            host.close();
        }
    }

    @Test
    void aMalformedAddressIsRefusedAtBothEnds() throws IOException {
        assertFails(ErrorCode.ILLEGAL_QUEUE_PATH_NAME, () -> other.queue("./private$/"));
        assertFails(ErrorCode.ILLEGAL_FORMAT_NAME, () -> other.queue("FormatName:PUBLIC=nonsense"));

        raw.logIn(token);
        raw.send(new Request.DescribeQueue("./private$/"));

        assertThat(((Reply.Failed) raw.read()).code()).isEqualTo(ErrorCode.ILLEGAL_QUEUE_PATH_NAME);
    }

    @Test
    void anOverLongLabelIsRefusedAtBothEnds() throws IOException {
        String label = "x".repeat(250);
        assertThat(assertFails(ErrorCode.LABEL_TOO_LONG, () -> Message.builder().label(label)))
                .hasMessageContainingAll("250", "249");
        assertFails(ErrorCode.LABEL_TOO_LONG, () -> QueueOptions.defaults().withLabel(label));

        Bytes properties = new Encoder(8)
                .putByte(1)
                .putShort(label.length())
                .putRaw(Bytes.of(label.getBytes(UTF_8)))
                .bytes();
        Bytes message = new Envelope(
                        new MessageId(new UUID(1, 1), 1),
                        0,
                        3,
                        false,
                        0,
                        Terms.PLAIN,
                        Sender.OWNER,
                        Bytes.EMPTY,
                        0,
                        properties,
                        Bytes.EMPTY)
                .encode();
        raw.logIn(token);
        raw.send(new Request.Commit(List.of(new Operation.Send("orders", 0, message))));

        assertThat(((Reply.Failed) raw.read()).code()).isEqualTo(ErrorCode.LABEL_TOO_LONG);
        assertThat(orders.info().count()).isZero();
    }

    @Test
    void anotherProtocolIsTurnedAway() throws IOException {
        raw.write("GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8));

        assertThat(raw.assertDropped(ErrorCode.PROTOCOL_ERROR)).contains("does not speak Lanner's protocol");
    }

    @Test
    void anotherVersionIsToldBothNumbers() throws IOException {
        byte[] hello = raw.frame(RawClient.HELLO);
        int versionOffset = 25;
        ByteBuffer.wrap(hello).putInt(versionOffset, 99);

        raw.write(hello);

        assertThat(raw.assertDropped(ErrorCode.PROTOCOL_ERROR)).contains("99 and " + Protocol.VERSION);
    }

    @Test
    void anOversizedFrameIsRefusedByItsLengthAlone() throws IOException {
        raw.logIn(token);

        raw.write(new Encoder(4).putInt(Protocol.FRAME_BYTES + 1).bytes().toArray());

        assertThat(raw.assertDropped(ErrorCode.PROTOCOL_ERROR)).contains("the limit is " + Protocol.FRAME_BYTES);
    }

    @Test
    void aGarbledFrameCostsItsSenderTheConnectionAndItsLocks() throws IOException {
        orders.send("held");
        raw.logIn(token);
        raw.send(new Request.Read("orders", Request.Read.Mode.RECEIVE, Selector.FRONT, 1, 0, 0));
        raw.read();
        byte[] frame = raw.frame(new Request.GetStatus());
        frame[frame.length - 1] = -1;

        raw.write(frame);

        assertThat(raw.assertDropped(ErrorCode.PROTOCOL_ERROR)).contains("garbled");
        assertThat(drain(orders)).containsExactly("held");
    }

    @Test
    void aRequestBeforeLoginIsNotCarriedOut() throws IOException {
        raw.send(new Request.DeleteQueue("orders"));

        assertThat(raw.assertDropped(ErrorCode.ACCESS_DENIED)).contains("log in");
        assertThat(other.exists("orders")).isTrue();
    }

    @Test
    void aWrongProofIsRefused() throws IOException {
        assertThat(((Reply.Failed) raw.logIn("not the token")).code()).isEqualTo(ErrorCode.ACCESS_DENIED);
    }

    @Test
    void aClientThatStopsReadingStopsGettingMessages() throws IOException {
        int count = 48;
        raw.logIn(token);
        for (int i = 0; i < count; i++) {
            raw.send(new Request.Read("orders", Request.Read.Mode.RECEIVE, Selector.FRONT, 1, Long.MAX_VALUE, 0));
        }
        raw.send(new Request.GetStatus());
        raw.read();

        for (int i = 0; i < count; i++) {
            orders.send(new byte[1 << 20]);
        }

        assertThat(orders.info().locked()).isBetween(1L, count - 1L);
        assertThat(orders.receive(PATIENCE)).isPresent();
    }
}
