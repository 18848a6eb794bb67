package io.lanner.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RightsTest {
    @Test
    void namesHaveMsmqsValuesInAnyCase() {
        assertThat(Stream.of(
                                "send",
                                " Peek_Message",
                                "RECEIVE",
                                "receive-journal-message",
                                "GenericRead",
                                "genericwrite",
                                "FullControl",
                                "send, peek")
                        .map(text -> Rights.parse(text).mask()))
                .containsExactly(0x4, 0x2, 0x3, 0xA, 0x2002B, 0x20024, 0xF003F, 0x6);
    }

    @Test
    void everySetReadsBackAsItIsWritten() {
        for (int bits = 0; bits < 1 << 10; bits++) {
            Rights rights = new Rights((bits & 0x3F) | ((bits >> 6) << 16));
            assertThat(Rights.parse(rights.toString())).isEqualTo(rights);
        }
    }

    @Test
    void anUnknownOrEmptyNameIsRefused() {
        assertThatThrownBy(() -> Rights.parse("send,recieve")).hasMessageContaining("'recieve' is no right");
        assertThatThrownBy(() -> Rights.parse("")).hasMessageContaining("is no right");
    }
}
