package io.lanner.core.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.core.MessageQueueException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrameBufferTest {
    private final FrameBuffer buffer = new FrameBuffer();

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 1000, 100_000})
    void framesComeOutWholeHoweverTheStreamIsCut(int longestPiece) {
        SplittableRandom random = new SplittableRandom(longestPiece);
        Encoder stream = new Encoder(1);
        List<byte[]> sent = new ArrayList<>();
        for (int i = 0; i < 200; i++) {
            byte[] frame = new byte[random.nextInt(1 << random.nextInt(15))];
            random.nextBytes(frame);
            sent.add(frame);
            stream.putBytes(Bytes.of(frame));
        }

        List<byte[]> received = new ArrayList<>();
        for (int at = 0; at < stream.length(); ) {
            int piece = Math.min(1 + random.nextInt(longestPiece), stream.length() - at);
            buffer.room(piece).put(stream.bytes().array(), at, piece);
            at += piece;
            for (Bytes frame; (frame = buffer.next(Protocol.FRAME_BYTES)) != null; ) {
                received.add(frame.toArray());
            }
            if (random.nextBoolean()) {
                buffer.trim();
            }
        }

        assertThat(received).containsExactlyElementsOf(sent);
        assertThat(buffer.pendingBytes()).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {101, Integer.MAX_VALUE, -1})
    void aLengthOverTheLimitIsRefusedOnSight(int length) {
        buffer.room(Integer.BYTES).putInt(length);

        assertThatThrownBy(() -> buffer.next(100))
                .isInstanceOf(MessageQueueException.class)
                .hasMessageContaining("the limit is 100");
    }
}
