package io.lanner.amqp.message;

import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.wire.Bytes;
import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CensorTest {
    private static final String ANNOTATIONS = "005372c10702a30161a10162";
    private static final String PROPERTIES = "005373c00301a100";
    private static final String DATA = "005375a0020102";
    private static final String FOOTER = "005378c10100";

    @ParameterizedTest
    @ValueSource(
            strings = {
                DATA + DATA + FOOTER,
                "00a311616d71703a616d71702d76616c75653a2a" + "c00f03" + "e00402510000" + "00530145" + "e002ff40",
                "005377" + "f00000000d" + "00000002" + "005301" + "c0" + "0100" + "020140"
            })
    void aWellFormedMessageIsLeftAloneWhereverItIsCut(String body) {
        String message = ANNOTATIONS + PROPERTIES + body;
        for (int cut = 0; cut < message.length(); cut += 2) {
            assertThat(pass(message, cut)).isEqualTo(message);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                DATA,
                "005377c00d00",
                "005377c01002" + "40" + "c00d00",
                "005377c00301a00c",
                "005377e00f0150" + "00"
            })
    void aHiddenSectionNeverLeaves(String cover) {
        String hidden = "005372c10702a30161a101" + "7a";
        String message = ANNOTATIONS + PROPERTIES + cover + hidden;
        for (int cut = 0; cut < message.length(); cut += 2) {
            assertThat(pass(message, cut)).hasSameSizeAs(message).endsWith("ff".repeat(8));
        }
    }

    @Test
    void propertiesThatWereNotCheckedNeverLeave() {
        Bytes bytes = Bytes.of(HexFormat.of().parseHex(ANNOTATIONS + PROPERTIES));
        assertThat(HexFormat.of()
                        .formatHex(
                                new Censor(ANNOTATIONS.length() / 2).pass(bytes).toArray()))
                .isEqualTo(ANNOTATIONS + "f".repeat(PROPERTIES.length()));
    }

    private static String pass(String hex, int cut) {
        Censor censor = new Censor((ANNOTATIONS + PROPERTIES).length() / 2);
        return Stream.of(hex.substring(0, cut), hex.substring(cut))
                .map(part ->
                        censor.pass(Bytes.of(HexFormat.of().parseHex(part))).toArray())
                .map(HexFormat.of()::formatHex)
                .collect(Collectors.joining());
    }
}
