package io.lanner.msmq.binary;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import io.lanner.core.wire.Bytes;
import io.lanner.msmq.Samples;
import io.lanner.msmq.model.MsmqMessage;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SamplesTest {
    /** The base header's second byte is reserved, and Windows has left something in it. */
    private static Packet readAndWriteBack(byte[] sample) {
        Packet packet = PacketReader.read(Bytes.of(sample));
        byte[] written = PacketWriter.write(packet).toArray();
        written[1] = sample[1];
        assertThat(written).isEqualTo(sample);
        assertThat(PacketReader.lengthOf(Bytes.of(sample))).isEqualTo(sample.length);
        return packet;
    }

    private static void assertHas(String file, Map<String, Object> decoded) {
        JsonNode expected = Samples.expected(file);
        decoded.forEach((name, value) ->
                assertThat(value).as(name).hasToString(expected.required(name).asString()));
    }

    @Test
    void thePing() {
        String file = "mqqb-frame1-ping-request.hex";
        Ping ping = Ping.read(Bytes.of(Samples.hex(file)));

        assertHas(file, Map.of("Flags", ping.flags(), "Cookie", ping.cookie(), "QMGuid", ping.manager()));
        assertThat(ping.write().toArray()).isEqualTo(Samples.hex(file));
    }

    @Test
    void theRequestToEstablishASession() {
        String file = "mqqb-frame3-establish-request.hex";
        Packet.Establish packet = (Packet.Establish) readAndWriteBack(Samples.hex(file));

        assertHas(
                file,
                Map.of(
                        "ClientGuid",
                        packet.client(),
                        "ServerGuid",
                        packet.server(),
                        "TimeStamp",
                        packet.stamp(),
                        "OperatingSystem",
                        packet.system(),
                        "CS",
                        packet.refused() ? 1 : 0));
    }

    @Test
    void theParameters() {
        String file = "mqqb-frame5-parameters-request.hex";
        Packet.Parameters packet = (Packet.Parameters) readAndWriteBack(Samples.hex(file));

        assertHas(
                file,
                Map.of(
                        "RecoverableAckTimeout",
                        packet.recoverableAckMs(),
                        "AckTimeout",
                        packet.ackMs(),
                        "WindowSize",
                        packet.window()));
    }

    @Test
    void theSessionAcknowledgment() {
        String file = "mqqb-frame8-session-ack.hex";
        Packet.SessionAck packet = (Packet.SessionAck) readAndWriteBack(Samples.hex(file));

        assertHas(
                file,
                Map.of(
                        "AckSequenceNumber",
                        packet.received(),
                        "RecoverableMsgAckSeqNumber",
                        packet.firstStored(),
                        "RecoverableMsgAckFlags",
                        packet.stored(),
                        "UserMsgSequenceNumber",
                        packet.sent(),
                        "RecoverableMsgSeqNumber",
                        packet.sentRecoverable(),
                        "WindowSize",
                        packet.window()));
    }

    @Test
    void theUserMessage() {
        String file = "mqqb-frame7-user-message-truncated.hex";
        Packet.User packet = (Packet.User) readAndWriteBack(Samples.wholeMessage());
        MsmqMessage message = packet.message();
        MsmqMessage.Content content = message.content();

        assertHas(
                file,
                Map.of(
                        "Priority",
                        message.handling().priority(),
                        "TimeToReachQueue",
                        message.times().toReachQueue(),
                        "SourceQueueManager",
                        message.id().incarnation(),
                        "QueueManagerAddress",
                        packet.manager(),
                        "TimeToBeReceived",
                        message.times().toBeReceived(),
                        "SentTime",
                        message.times().sent(),
                        "MessageID",
                        message.id().counter(),
                        "DM",
                        message.handling().recoverable() ? 1 : 0,
                        "DestinationQueue",
                        message.queues().destination().replace("DIRECT=", ""),
                        "AckFlags",
                        message.handling().acknowledge()));
        assertHas(
                file,
                Map.of(
                        "MessageClass",
                        content.messageClass(),
                        "BodyType",
                        content.bodyType(),
                        "ApplicationTag",
                        content.appSpecific(),
                        "MessageSize",
                        content.body().length(),
                        "PrivacyLevel",
                        packet.privacy(),
                        "HashAlgorithm",
                        content.hashAlgorithm(),
                        "EncryptionAlgorithm",
                        packet.cipher(),
                        "ExtensionSize",
                        content.extension().length(),
                        "Label",
                        content.label()));
        assertThat(content.correlation()).isEqualTo(MsmqMessage.NO_ID);
        assertThat(new String(content.body().toArray(), UTF_16LE)).isEqualTo("a".repeat(1000));
    }
}
