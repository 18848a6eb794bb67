package io.lanner.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Decoder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the targets in working order between runs of torture/fuzz, without Jazzer's agent. */
@Tag("fuzz")
class SeedsTest {
    @ParameterizedTest
    @MethodSource("io.lanner.fuzz.Targets#names")
    void everySeedIsAcceptedAndHalfOfOneDoesNoHarm(String target) throws Exception {
        for (Subject subject : Targets.named(target).subjects()) {
            List<byte[]> seeds = subject.seeds().get().toList();
            assertThat(seeds).as(subject.name()).isNotEmpty();
            for (byte[] seed : seeds) {
                assertThat(Target.accepts(subject, seed))
                        .as(() -> subject.name() + " accepts " + HexFormat.of().formatHex(seed))
                        .isTrue();
                Target.accepts(subject, Arrays.copyOf(seed, seed.length / 2));
            }
        }
    }

    @Test
    void aDecoderThatBelievesALengthIsCaught() {
        Subject gullible =
                Subject.ofBytes("gullible", input -> Arrays.copyOf(input, input[0] << 20)[0] > 0, Stream::of);
        assertThatThrownBy(() -> Target.accepts(gullible, new byte[] {8})).hasMessageContaining("allocated");
    }

    @Test
    void anEncoderThatLosesAValueIsCaught() {
        var lossy = new RoundTrip<>(bytes -> new Decoder(bytes).getByte(), value -> Bytes.of(new byte[1]));
        assertThatThrownBy(() -> lossy.accepts(new byte[] {8})).isInstanceOf(AssertionError.class);
    }
}
