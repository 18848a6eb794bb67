package io.lanner.embedded;

import static io.lanner.embedded.Checks.assertFails;
import static io.lanner.embedded.Checks.randomBytes;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.Transaction;
import io.lanner.core.ErrorCode;
import io.lanner.core.Limits;
import io.lanner.core.wire.Protocol;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LargeBodiesTest extends Contract {
    private static final int INLINE = Limits.INLINE_BODY_BYTES;
    private static final int PARTS = INLINE + Protocol.BODY_PART_BYTES;

    @ParameterizedTest
    @ValueSource(ints = {0, INLINE - 1, INLINE, INLINE + 1, PARTS - 1, PARTS, PARTS + 1})
    void bytesFilesAndStreamsArriveWhole(int size) throws IOException {
        byte[] body = randomBytes(size);
        plain.send(body);
        plain.send(Files.write(temporary.resolve("body"), body));
        plain.send(new ByteArrayInputStream(body));

        assertThat(Arrays.mismatch(plain.peek().bodyBytes(), body)).isEqualTo(-1);
        for (int i = 0; i < 3; i++) {
            Message message = plain.receive();
            assertThat(message.bodySize()).isEqualTo(size);
            assertThat(Arrays.mismatch(message.bodyStream().readAllBytes(), body))
                    .isEqualTo(-1);
            message.releaseBody();
        }
    }

    @Test
    void aLargeBodyCanBeForwardedAndOutlivesItsMessage() {
        byte[] body = randomBytes(3 * INLINE);
        orders.send(body);

        manager.inTransaction(tx -> plain.send(orders.receive(tx), tx));
        Message message = plain.receive();
        restart(EmbeddedOptions.defaults());

        assertThat(Arrays.mismatch(message.bodyBytes(), body)).isEqualTo(-1);
        message.releaseBody();
        assertFails(ErrorCode.INVALID_PARAMETER, message::bodyBytes);
    }

    @Test
    void aBodyThatFailsOrIsAbortedLeavesNothingUnderTheQuota() {
        restart(EmbeddedOptions.defaults().withQuota(3L * INLINE));
        byte[] body = randomBytes(2 * INLINE);
        InputStream broken = new SequenceInputStream(new ByteArrayInputStream(body), new InputStream() {
            @Override
            public int read() throws IOException {
                throw new IOException("the source broke");
            }

            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                return read();
            }
        });

        assertThat(assertFails(ErrorCode.INVALID_PARAMETER, () -> plain.send(broken)))
                .hasMessageContaining("the source broke");
        try (Transaction tx = manager.begin()) {
            plain.send(body, tx);
        }
        plain.send(body);

        assertThat(plain.info().count()).isEqualTo(1);
    }

    @Test
    void aStreamServesOneSendAndAFileHasToExist() {
        Message message =
                Message.builder().body(new ByteArrayInputStream(new byte[1])).build();
        plain.send(message);

        assertFails(ErrorCode.INVALID_PARAMETER, () -> plain.send(message));
        assertThat(assertFails(ErrorCode.INVALID_PARAMETER, () -> plain.send(temporary.resolve("absent"))))
                .hasMessageContaining("absent");
        assertThat(plain.info().count()).isEqualTo(1);
    }
}
