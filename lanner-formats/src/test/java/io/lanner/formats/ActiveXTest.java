package io.lanner.formats;

import static io.lanner.formats.Bodies.ACTIVE_X;
import static io.lanner.formats.Bodies.assertRefused;
import static io.lanner.formats.Bodies.msmq;
import static io.lanner.formats.Bodies.written;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Message;
import io.lanner.formats.dotnet.DotNetDateTime;
import io.lanner.formats.dotnet.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ActiveXTest {
    private static Message variant(int type, String hex) {
        return msmq(type, HexFormat.of().parseHex(hex));
    }

    private static void assertBothWays(int type, String hex, Object sent, Object read) {
        Message message = written(ACTIVE_X, sent);
        assertThat(message.bodyType()).isEqualTo(type);
        assertThat(HexFormat.of().formatHex(message.bodyBytes())).isEqualTo(hex);
        assertThat(variant(type, hex).body(Object.class)).isEqualTo(read);
    }

    private static void assertBothWays(int type, String hex, Object value) {
        assertBothWays(type, hex, value, value);
    }

    @Test
    void eachValueHasItsVariantTypeAndBytes() {
        assertBothWays(31, "4100e900", "Aé");
        assertBothWays(31, "4100", new char[] {'A'}, "A");
        assertBothWays(4113, "00ff", new byte[] {0, -1});
        assertBothWays(11, "ff", true);
        assertBothWays(11, "00", false);
        assertBothWays(17, "c8", Scalar.BYTE.of(200), (short) 200);
        assertBothWays(17, "07", (byte) 7, (short) 7);
        assertBothWays(2, "feff", (short) -2);
        assertBothWays(18, "4100", 'A', 65);
        assertBothWays(3, "feffffff", -2);
        assertBothWays(19, "ffffffff", Scalar.UINT32.of(4294967295L), 4294967295L);
        assertBothWays(20, "0100000000000080", Long.MIN_VALUE + 1);
        assertBothWays(21, "ffffffffffffffff", new BigInteger("18446744073709551615"));
        assertBothWays(4, "0000c03f", 1.5f);
        assertBothWays(5, "000000000000f83f", 1.5);
        assertBothWays(6, "983a000000000000", new BigDecimal("1.5"), new BigDecimal("1.5000"));
        LocalDateTime epoch = LocalDateTime.of(1970, 1, 1, 0, 0);
        assertBothWays(7, "0080b5f7f57f9f08", epoch, new DotNetDateTime(epoch, DotNetDateTime.Kind.UNSPECIFIED));
    }

    @Test
    void someVariantsAreOnlyRead() {
        assertThat(variant(8, "41004200").body(String.class)).isEqualTo("AB");
        assertThat(variant(30, "4142").body(char[].class)).containsExactly('A', 'B');
        assertThat(variant(16, "ff").body(Integer.class)).isEqualTo(255);
        assertThat(variant(11, "ffff").body(Boolean.class)).isTrue();
        assertThat(variant(18, "4100").body(Character.class)).isEqualTo('A');
        assertThat(variant(72, "5bad8f0fcbd99f46a16570867728950e").body(UUID.class))
                .isEqualTo(SamplesTest.ID);
    }

    @Test
    void whatIsNoValueIsRefused() {
        assertRefused(variant(1, ""), Object.class, "null");
        assertRefused(variant(68, "00"), Object.class, "COM object");
        assertRefused(variant(69, "00"), Object.class, "COM object");
        assertRefused(variant(3, "0000"), Integer.class, "cannot have 2 bytes");
        assertRefused(variant(31, "410000"), String.class, "cannot have 3 bytes");
        assertRefused(variant(30, "e9"), String.class, "US-ASCII");
        assertRefused(variant(7, "000000000000e240"), LocalDateTime.class, "1 to 9999");
    }

    @Test
    void whatWouldChangeIsNotWritten() {
        assertRefused(() -> written(ACTIVE_X, new BigDecimal("0.00001")), "4 decimal places");
        assertRefused(() -> written(ACTIVE_X, (byte) -1), "System.Byte");
        assertRefused(() -> written(ACTIVE_X, Instant.EPOCH), "zone");
        assertRefused(() -> written(ACTIVE_X, SamplesTest.ID), "hold only");
        assertRefused(() -> written(ACTIVE_X, SamplesTest.ORDER), "hold only");
    }
}
