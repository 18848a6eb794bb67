package io.lanner.formats;

import static io.lanner.formats.Bodies.ACTIVE_X;
import static io.lanner.formats.Bodies.BINARY;
import static io.lanner.formats.Bodies.XML;
import static io.lanner.formats.Bodies.binary;
import static io.lanner.formats.Bodies.msmq;
import static io.lanner.formats.Bodies.sample;
import static io.lanner.formats.Bodies.written;
import static io.lanner.formats.Bodies.xml;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.Formatter;
import io.lanner.Message;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ReadableBodyTest {
    @Test
    void xmlIsDecoded() {
        assertThat(ReadableBody.of(sample("xml-person-utf16le-bom.xml")).orElseThrow())
                .startsWith("<?xml")
                .contains("\n  <Firstname>Zoë</Firstname>\n");
    }

    @Test
    void aBinaryBodyIsATreeWithReferences() {
        assertThat(ReadableBody.of(sample("bin-cycle.bin"))).contains("""
                {
                  "$type": "Node",
                  "$id": 1,
                  "Name": "a",
                  "Next": {
                    "$type": "Node",
                    "$id": 4,
                    "Name": "b",
                    "Next": {"$ref": 1}
                  }
                }""");
        JsonNode order = new JsonMapper()
                .readTree(ReadableBody.of(sample("bin-order-nested.bin")).orElseThrow());
        assertThat(order.get("Id").asString()).isEqualTo(SamplesTest.ID.toString());
        assertThat(order.at("/Lines/_items/$items/1/Sku").asString()).isEqualTo("B-2");
    }

    @Test
    void anActiveXBodyIsItsValue() {
        assertThat(ReadableBody.of(written(ACTIVE_X, new BigDecimal("1.5")))).contains("1.5000");
        assertThat(ReadableBody.of(written(ACTIVE_X, new byte[] {1, -1}))).contains("0x01ff");
        assertThat(ReadableBody.of(msmq(1, new byte[0]))).contains("null");
    }

    @Test
    void otherAndDamagedBodiesHaveNoView() {
        assertThat(List.of(
                        xml("text"),
                        xml("<3"),
                        xml(""),
                        written(Formatter.json(), List.of(1)),
                        binary(new byte[20]),
                        msmq(3, new byte[1])))
                .allSatisfy(message -> assertThat(ReadableBody.of(message)).isEmpty());
    }

    @Test
    void nothingReachesTheTerminalAsAControl() {
        String text = "\033[2J\u009B\u202E\177";
        for (Message message : List.of(xml("<a>" + text + "</a>"), written(BINARY, text), written(ACTIVE_X, text))) {
            assertThat(ReadableBody.of(message).orElseThrow()).contains("\\u001b[2J\\u009b\\u202e\\u007f");
        }
    }

    @Test
    void theViewIsBounded() {
        String text = "x".repeat(1 << 20);
        HandMade fanOut = new HandMade().array(1, 100_000).bytes(6).ints(2).text("x".repeat(100));
        IntStream.range(1, 100_000).forEach(i -> fanOut.reference(2));
        for (Message message : List.of(
                written(XML, text), written(ACTIVE_X, text), written(BINARY, new byte[1 << 20]), fanOut.end())) {
            assertThat(ReadableBody.of(message).orElseThrow())
                    .hasSizeLessThan(263_000)
                    .endsWith("[cut short]");
        }
        HandMade chain = new HandMade();
        IntStream.range(1, 10_000).forEach(id -> chain.array(id, 1).reference(id + 1));
        assertThat(ReadableBody.of(chain.array(10_000, 0).end()).orElseThrow()).contains("$tooDeep");
    }
}
