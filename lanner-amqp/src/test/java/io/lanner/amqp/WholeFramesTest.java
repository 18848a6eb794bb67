package io.lanner.amqp;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.core.wire.Bytes;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class WholeFramesTest {
    @Test
    void aPerformativeOfEndlessDescriptorsIsRefusedBehindGoodFrames() {
        String good = "414d515003010000" + "0000000c0201000000534145" + "0000000802000000";
        Bytes frames = Bytes.of(HexFormat.of().parseHex(good + "00000fa802000000" + "00".repeat(4000)));
        WholeFrames.checkPerformatives(new Bytes(frames.array(), 0, good.length() / 2));
        assertThatThrownBy(() -> WholeFrames.checkPerformatives(frames)).hasMessageContaining("not a simple value");
    }
}
