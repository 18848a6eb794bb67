package io.lanner.msmq.srmp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.wire.Bytes;
import io.lanner.msmq.Samples;
import io.lanner.msmq.model.MsmqMessage;
import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class SamplesTest {
    private static String contentTypeOf(String request) {
        return request.replaceAll("(?s).*?Content-Type: (.*?)\r\n.*", "$1");
    }

    private static String payloadOf(String request) {
        return request.split("\r\n\r\n", 2)[1];
    }

    private static SrmpMessage read(String request) {
        return EnvelopeReader.read(
                Payload.read(contentTypeOf(request), Bytes.of(payloadOf(request).getBytes(ISO_8859_1))));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "minimal",
                "with-msmq-element",
                "receipts-requested",
                "delivery-receipt",
                "stream-message-1",
                "stream-message-2",
                "stream-receipt-1",
                "stream-receipt-2"
            })
    void eachDecodesToItsValues(String name) {
        JsonNode expected = Samples.expected("srmp-" + name + ".http");
        JsonNode header = expected.required("header");

        SrmpMessage srmp = read(Samples.text("srmp-" + name + ".http"));

        MsmqMessage message = srmp.message();
        assertThat(message.content().label()).isEqualTo(expected.path("label").asString(""));
        assertThat(message.queues().destination())
                .isEqualTo(expected.required("destination_format_name").asString());
        assertThat(Notation.address(message.queues().response()))
                .isEqualTo(header.at("/path/rev/via").asString("MSMQ:"));
        assertThat(Notation.address(message.queues().administration()))
                .isEqualTo(header.at("/services/deliveryReceiptRequest/sendTo").asString("MSMQ:"));
        assertThat(message.handling().acknowledge()).isEqualTo(header.has("services") ? 1 | 2 | 8 : 0);
        assertThat(message.id().counter())
                .isEqualTo(expected.at("/message_id/ordinal").asInt());
        // Windows prefers this to the GUID in the id.
        assertThat(message.id().incarnation())
                .hasToString(header.at("/Msmq/SourceQmGuid")
                        .asString(expected.at("/message_id/guid").asString()));
        assertThat(srmp.identified()).isEqualTo(header.has("Msmq"));
        assertThat(Notation.time(message.times().sent()))
                .isEqualTo(header.at("/properties/sentAt").asString());
        assertThat(Notation.time(message.times().sent() + message.times().toReachQueue()))
                .isEqualTo(header.at("/Msmq/TTrq")
                        .asString(header.at("/properties/expiresAt").asString()));
        assertThat(message.content().messageClass())
                .isEqualTo(header.at("/Msmq/Class").asInt(0));
        assertThat(message.handling().priority())
                .isEqualTo(header.at("/Msmq/Priority").asInt(3));
        assertThat(message.content().hashAlgorithm())
                .isEqualTo(header.at("/Msmq/HashAlgorithm").asInt(0));
        assertThat(Notation.correlation(message.content().correlation()))
                .isEqualTo(header.at("/Msmq/Correlation").asString("A".repeat(27) + "="));
        assertThat(HexFormat.of().formatHex(message.content().body().toArray()))
                .isEqualTo(expected.path("body_hex").asString(""));
        assertThat(placeIn(srmp))
                .isEqualTo(header.at("/Stream/streamId").asString("")
                        + header.at("/Stream/current").asString("")
                        + header.at("/Stream/start/sendReceiptsTo").asString("")
                        + header.at("/streamReceipt/streamId").asString("")
                        + header.at("/streamReceipt/lastOrdinal").asString("")
                        + header.at("/deliveryReceipt/receivedAt").asString("")
                        + header.at("/deliveryReceipt/id").asString(""));
    }

    private static String placeIn(SrmpMessage srmp) {
        if (srmp.stream() != null) {
            var slot = srmp.message().transactional().slot();
            return Notation.streamId(srmp.stream().source(), slot.sequence())
                    + slot.number()
                    + srmp.stream().receiptsTo();
        } else if (srmp.receipt() != null) {
            return Notation.streamId(srmp.receipt().source(), srmp.receipt().sequence())
                    + srmp.receipt().number();
        }
        return srmp.report() == null
                ? ""
                : Notation.time(srmp.report().atSeconds())
                        + Notation.id(srmp.report().of());
    }

    /** The others were typed by their authors, each in a layout of its own. */
    @ParameterizedTest
    @ValueSource(strings = {"with-msmq-element", "delivery-receipt", "stream-receipt-1", "stream-receipt-2"})
    void thoseThatWindowsWroteEncodeToTheSameBytes(String name) {
        String request = Samples.text("srmp-" + name + ".http");
        SrmpMessage srmp = read(request);
        String boundary = "MSMQ - SOAP boundary, 26500";

        Payload payload = EnvelopeWriter.write(srmp);

        Bytes written = srmp.isReceipt()
                ? payload.envelope()
                : payload.write(boundary, srmp.message().id().incarnation());
        assertThat(new String(written.toArray(), ISO_8859_1)).isEqualTo(payloadOf(request));
        assertThat(srmp.isReceipt() ? Payload.XML : Payload.contentTypeFor(boundary))
                .isEqualTo(contentTypeOf(request));
    }
}
