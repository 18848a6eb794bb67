package io.lanner;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.core.AcknowledgeType;
import io.lanner.core.Acknowledgment;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Delivery;
import io.lanner.core.wire.Envelope;
import io.lanner.core.wire.Properties;
import io.lanner.core.wire.Provenance;
import io.lanner.core.wire.Terms;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.time.Instant;
import java.util.Base64;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;

/** Writes messages in the export format. What is not set is left out. {@link Line} reads it. */
final class LineWriter implements AutoCloseable {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(
                    StreamWriteFeature.AUTO_CLOSE_TARGET,
                    StreamWriteFeature.AUTO_CLOSE_CONTENT,
                    StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
            .rootValueSeparator("")
            .build();

    private final JsonGenerator json;
    private final CharsetDecoder utf8 = UTF_8.newDecoder();
    private final CharBuffer scratch = CharBuffer.allocate(8192);

    // Neighbours mostly share these, and their text is dear to make.
    private final Memo<Long, String> sent = new Memo<>(LineWriter::time);
    private final Memo<Long, String> arrived = new Memo<>(LineWriter::time);
    private final Memo<UUID, String> incarnation = new Memo<>(id -> id + "\\");

    LineWriter(OutputStream out) {
        json = FACTORY.createGenerator(ObjectWriteContext.empty(), out);
    }

    void write(Message message, String subqueue) throws IOException {
        Envelope envelope = message.arrival().envelope();
        json.writeStartObject()
                .writeStringProperty(
                        "id",
                        incarnation.of(envelope.id().incarnation())
                                + envelope.id().counter());
        text("subqueue", subqueue);
        writeProperties(message.properties());
        writeTerms(envelope);
        writeHistory(message.arrival().delivery(), envelope);
        writeBody(message, envelope);
        json.writeEndObject().writeRaw('\n');
    }

    private void writeProperties(Properties properties) {
        text("label", properties.label());
        text("contentType", properties.contentType());
        text("correlationId", properties.correlationId());
        text("responseQueue", properties.responseQueue());
        text("administrationQueue", properties.administrationQueue());
        number("appSpecific", properties.appSpecific(), 0);
        number("bodyType", properties.bodyType(), 0);
        bytes("extensionBase64", properties.extension());
        bytes("originalBase64", properties.original());
        if (!properties.headers().isEmpty()) {
            json.writeObjectPropertyStart("headers");
            properties.headers().forEach(json::writeStringProperty);
            json.writeEndObject();
        }
    }

    private void writeTerms(Envelope envelope) {
        flag("express", envelope.express());
        Terms terms = envelope.terms();
        if (terms.isPlain()) {
            return;
        }
        if (terms.acknowledge() != 0) {
            json.writeArrayPropertyStart("acknowledge");
            AcknowledgeType.of(terms.acknowledge()).forEach(type -> json.writeString(type.name()));
            json.writeEndArray();
        }
        flag("journal", terms.journal());
        if (terms.deadLetters() != Terms.DeadLetters.FAILURES) {
            json.writeBooleanProperty("deadLetter", terms.deadLetters() == Terms.DeadLetters.ALWAYS);
        }
        number("timeToReachQueueMs", terms.reachMs(), Terms.NEVER);
        number("timeToBeReceivedMs", terms.receiveMs(), Terms.NEVER);
        number("delayMs", terms.delayMs(), 0);
        name("acknowledgment", terms.acknowledgment());
        flag("signed", terms.protection().signs());
        flag("encrypted", terms.protection().encrypts());
        flag("trace", terms.traced());
        bytes("sealBase64", envelope.seal());
    }

    private void writeHistory(Delivery delivery, Envelope envelope) {
        Provenance provenance = delivery.provenance();
        number("priority", delivery.priority(), Message.DEFAULT_PRIORITY);
        number("sentPriority", envelope.priority(), delivery.priority());
        text("sentTime", sent.of(envelope.sentMs()));
        text("arrivedTime", arrived.of(delivery.arrivedMs()));
        text("expiresTime", delivery.expiresMs() == 0 ? "" : time(delivery.expiresMs()));
        text("sourceMachine", provenance.source());
        text("sender", envelope.sender().user());
        flag(
                "senderIsAdministrator",
                !envelope.sender().isOwner() && envelope.sender().administrator());
        text("destination", provenance.destination());
        name("failure", provenance.outcome());
        text("reason", provenance.reason());
        number("deliveryCount", delivery.earlierDeliveries() + 1L, 1);
        number("moveCount", delivery.moves(), 0);
        number("transaction", envelope.transaction(), 0);
        flag("firstInTransaction", delivery.first());
        flag("lastInTransaction", delivery.last());
    }

    /** A large one is never text, so that a reader can stream it. */
    private void writeBody(Message message, Envelope envelope) throws IOException {
        Bytes body = envelope.inlineBody();
        if (envelope.hasSeparateBody()) {
            try (InputStream stream = message.bodyStream()) {
                json.writeName("bodyBase64").writeBinary(stream, envelope.bodyLength());
            }
        } else if (isText(body)) {
            json.writeName("body").writeUTF8String(body.array(), body.offset(), body.length());
        } else {
            bytes("bodyBase64", body);
        }
    }

    /** Zeros are UTF-8 too, and would take six bytes each. */
    private boolean isText(Bytes body) {
        if (body.length() > 0
                && (body.array()[body.offset()] == 0 || body.array()[body.offset() + body.length() - 1] == 0)) {
            return false;
        }
        ByteBuffer bytes = ByteBuffer.wrap(body.array(), body.offset(), body.length());
        utf8.reset();
        CoderResult result = CoderResult.OVERFLOW;
        while (result.isOverflow()) {
            result = utf8.decode(bytes, scratch.clear(), true);
        }
        return !result.isError();
    }

    private static String time(long ms) {
        return Instant.ofEpochMilli(ms).toString();
    }

    private void text(String name, String value) {
        if (!value.isEmpty()) {
            json.writeStringProperty(name, value);
        }
    }

    private void name(String name, @Nullable Acknowledgment value) {
        text(name, value == null ? "" : value.name());
    }

    private void number(String name, long value, long usual) {
        if (value != usual) {
            json.writeNumberProperty(name, value);
        }
    }

    private void flag(String name, boolean value) {
        if (value) {
            json.writeBooleanProperty(name, true);
        }
    }

    private void bytes(String name, Bytes value) {
        if (value.length() > 0) {
            // The JDK's encoder is vectorised, and several times as fast as Jackson's.
            ByteBuffer text =
                    Base64.getEncoder().encode(ByteBuffer.wrap(value.array(), value.offset(), value.length()));
            json.writeName(name).writeRawUTF8String(text.array(), 0, text.limit());
        }
    }

    @Override
    public void close() {
        json.close();
    }
}
