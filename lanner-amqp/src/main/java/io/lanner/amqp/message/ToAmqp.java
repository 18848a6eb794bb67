package io.lanner.amqp.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.Message;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Trustees;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Encoder;
import io.lanner.gateway.Found;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.qpid.protonj2.types.Binary;
import org.apache.qpid.protonj2.types.Symbol;
import org.apache.qpid.protonj2.types.messaging.ApplicationProperties;
import org.apache.qpid.protonj2.types.messaging.MessageAnnotations;
import org.apache.qpid.protonj2.types.messaging.Properties;

/** Makes AMQP's sections for a message that came another way. */
final class ToAmqp {
    private static final Bytes DATA_HEAD = Bytes.of(new byte[] {0, 0x53, SectionHead.DATA, (byte) 0xB0});
    private static final Bytes STRING_HEAD = Bytes.of(new byte[] {0, 0x53, SectionHead.VALUE, (byte) 0xB1});

    private ToAmqp() {}

    static Original original(Found found, Codec codec) {
        Sections sections = sections(found);
        Encoder framing = new Encoder(256)
                .putRaw(codec.encode(
                        sections.annotations.isEmpty() ? null : new MessageAnnotations(sections.annotations),
                        sections.properties,
                        sections.application.isEmpty() ? null : new ApplicationProperties(sections.application)));
        if (!holdsSections(found)) {
            framing.putRaw(isText(found) ? STRING_HEAD : DATA_HEAD).putInt(found.bodyLength());
        }
        return new Original(
                found.envelope().priority(),
                codec.encode(sections.header),
                List.of(new Original.Segment(framing.bytes(), found.bodyLength())));
    }

    static Sections sections(Found found) {
        Message message = found.message();
        Sections sections = new Sections();
        sections.header.setDurable(!message.isExpress()).setPriority((byte)
                found.envelope().priority());
        Properties properties = sections.properties;
        properties
                .setMessageId(message.id().toString())
                .setTo(message.destinationQueue())
                .setCreationTime(found.envelope().sentMs());
        if (!message.label().isEmpty()) {
            properties.setSubject(message.label());
        }
        message.correlationId().ifPresent(properties::setCorrelationId);
        message.responseQueue().ifPresent(properties::setReplyTo);
        String type = message.contentType();
        if (!type.isEmpty()
                && !holdsSections(found)
                && StandardCharsets.US_ASCII.newEncoder().canEncode(type)) {
            properties.setContentType(type);
        }
        sections.application = Collections.unmodifiableMap(message.headers());
        sections.annotations = annotations(message);
        return sections;
    }

    private static Map<Symbol, Object> annotations(Message message) {
        Map<Symbol, Object> annotations = new LinkedHashMap<>();
        if (message.appSpecific() != 0) {
            annotations.put(Annotations.APP_SPECIFIC, message.appSpecific());
        }
        if (message.bodyType() != 0) {
            annotations.put(Annotations.BODY_TYPE, message.bodyType());
        }
        if (message.extension().length > 0) {
            annotations.put(Annotations.EXTENSION, new Binary(message.extension()));
        }
        if (!message.delay().isZero()) {
            annotations.put(
                    Annotations.DELIVERY_TIME,
                    message.sentTime().plus(message.delay()).toEpochMilli());
        }
        annotations.putAll(vouched(message));
        return annotations;
    }

    /** What the queue manager vouches for: its sender, unless that is the owner; its protection; and why it failed or was set aside. */
    static Map<Symbol, Object> vouched(Message message) {
        Map<Symbol, Object> annotations = new LinkedHashMap<>();
        String sender = message.sender();
        if (!sender.equals(Trustees.OWNER)) {
            annotations.put(Annotations.SENDER, sender);
        }
        if (message.isSigned()) {
            annotations.put(Annotations.SIGNED, true);
        }
        if (message.isEncrypted()) {
            annotations.put(Annotations.ENCRYPTED, true);
        }
        message.acknowledgment().ifPresent(kind -> annotations.put(Annotations.ACKNOWLEDGMENT, kind.name()));
        message.reason().ifPresent(reason -> annotations.put(Annotations.REASON, reason));
        return annotations;
    }

    /** Anybody can state that content type, and a receiver must not be sent what is no message. */
    private static boolean holdsSections(Found found) {
        if (found.isLarge() || !found.message().contentType().equals(ToLanner.SECTIONS)) {
            return false;
        }
        try {
            Codec.checkShape(found.body());
            SectionHead head = SectionHead.of(found.body());
            return head != null && head.isBody() && head.headBytes() + head.contentBytes() == found.bodyLength();
        } catch (MessageQueueException malformed) {
            return false;
        }
    }

    /** A large one cannot be checked before it is sent, so it goes as data. */
    private static boolean isText(Found found) {
        if (found.isLarge() || !found.message().contentType().equals(ToLanner.TEXT)) {
            return false;
        }
        try {
            Bytes body = found.body();
            UTF_8.newDecoder().decode(ByteBuffer.wrap(body.array(), body.offset(), body.length()));
            return true;
        } catch (CharacterCodingException notText) {
            return false;
        }
    }
}
