package io.lanner.amqp.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lanner.core.wire.Bytes;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CodecTest {
    @ParameterizedTest
    @ValueSource(strings = {"", "005374c10502a10161", "e00501", "e00901c00501"})
    void descriptorsOfDescriptorsDoNotOverflowTheStack(String start) {
        assertThatThrownBy(() -> decode(start + "00".repeat(60_000))).hasMessageContaining("not a simple value");
    }

    @Test
    void zerosInsideAValueAreNoDescriptors() {
        assertThat(decode("c01003" + "a0020000" + "e00402510000" + "7100000000"))
                .isInstanceOfSatisfying(
                        List.class, list -> assertThat(list.get(2)).isEqualTo(0));
    }

    private static Object decode(String hex) {
        return new Codec().decode(Bytes.of(HexFormat.of().parseHex(hex)));
    }
}
