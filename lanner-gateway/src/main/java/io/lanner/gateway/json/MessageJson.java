package io.lanner.gateway.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.Message;
import io.lanner.core.Acknowledgment;
import io.lanner.core.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.Locale;
import java.util.stream.Collectors;
import tools.jackson.core.JsonGenerator;

/** Writes a message's properties and body as JSON. For one thread. */
public final class MessageJson {
    private static final int BUFFER_SIZE = 8192;

    private final CharsetDecoder decoder = UTF_8.newDecoder();
    private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER_SIZE);
    private final CharBuffer chars = CharBuffer.allocate(BUFFER_SIZE);

    public void write(Message message, JsonGenerator json) throws IOException {
        writeProperties(message, message.bodySize(), json);
        writeBody(message, json);
    }

    /** All but the body. */
    public static void writeProperties(Message message, long bodySize, JsonGenerator json) {
        json.writeStringProperty("id", message.id().toString())
                .writeStringProperty("label", message.label())
                .writeNumberProperty("priority", message.priority())
                .writeBooleanProperty("express", message.isExpress())
                .writeStringProperty(
                        "acknowledgment",
                        message.acknowledgment().map(Acknowledgment::name).orElse(null))
                .writeStringProperty("destination", message.destinationQueue())
                .writeStringProperty("reason", message.reason().orElse(null))
                .writeStringProperty("contentType", message.contentType())
                .writeStringProperty("correlationId", message.correlationId().orElse(null))
                .writeStringProperty("responseQueue", message.responseQueue().orElse(null))
                .writeNumberProperty("appSpecific", message.appSpecific())
                .writeNumberProperty("bodyType", message.bodyType())
                .writeBinaryProperty("extensionBase64", message.extension())
                .writeStringProperty("sentTime", message.sentTime().toString())
                .writeStringProperty("arrivedTime", message.arrivedTime().toString())
                .writeStringProperty(
                        "lookupId", Long.toString(message.lookupId())) // Too large for JavaScript's numbers.
                .writeNumberProperty("deliveryCount", message.deliveryCount())
                .writeNumberProperty("moveCount", message.moveCount())
                .writeStringProperty("sourceMachine", message.sourceMachine())
                .writeStringProperty("sender", message.sender())
                .writeBooleanProperty("signed", message.isSigned())
                .writeBooleanProperty("encrypted", message.isEncrypted());
        writeUnusual(message, json);
        json.writeObjectPropertyStart("headers");
        message.headers().forEach(json::writeStringProperty);
        json.writeEndObject().writeNumberProperty("bodySize", bodySize);
    }

    /** As {@link Values#acknowledgeTypes} reads it; empty for none. */
    public static String acknowledgeOf(Message message) {
        return message.acknowledgeTypes().stream()
                .map(type -> type.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .collect(Collectors.joining(","));
    }

    /** Each only where it is set. */
    private static void writeUnusual(Message message, JsonGenerator json) {
        message.transactionId()
                .ifPresent(id -> json.writeStringProperty("transactionId", id.toString())
                        .writeBooleanProperty("firstInTransaction", message.isFirstInTransaction())
                        .writeBooleanProperty("lastInTransaction", message.isLastInTransaction()));
        message.administrationQueue().ifPresent(path -> json.writeStringProperty("administrationQueue", path));
        message.timeToReachQueue().ifPresent(time -> json.writeNumberProperty("timeToReachQueueMs", time.toMillis()));
        message.timeToBeReceived().ifPresent(time -> json.writeNumberProperty("timeToBeReceivedMs", time.toMillis()));
        if (!message.acknowledgeTypes().isEmpty()) {
            json.writeStringProperty("acknowledge", acknowledgeOf(message));
        }
        if (message.usesJournalQueue()) {
            json.writeBooleanProperty("journal", true);
        }
        if (!message.usesDeadLetterQueue()) {
            json.writeBooleanProperty("deadLetter", false);
        }
        if (message.isCiphertext()) {
            json.writeBooleanProperty("ciphertext", true);
        }
        if (!message.delay().isZero()) {
            json.writeNumberProperty("delayMs", message.delay().toMillis());
        }
    }

    private void writeBody(Message message, JsonGenerator json) throws IOException {
        boolean text = !message.isCiphertext() && isText(message);
        json.writeName(text ? "body" : "bodyBase64");
        try (InputStream body = message.bodyStream()) {
            if (!text) {
                json.writeBinary(body, (int) message.bodySize());
            } else if (message.bodySize() <= Limits.INLINE_BODY_BYTES) {
                byte[] utf8 = body.readAllBytes();
                json.writeUTF8String(utf8, 0, utf8.length);
            } else {
                json.writeString(new InputStreamReader(body, UTF_8), -1);
            }
        }
    }

    private boolean isText(Message message) throws IOException {
        decoder.reset();
        bytes.clear();
        try (InputStream body = message.bodyStream()) {
            for (boolean last = false; !last; bytes.compact()) {
                int count = body.read(bytes.array(), bytes.position(), bytes.remaining());
                last = count < 0;
                bytes.position(bytes.position() + Math.max(count, 0)).flip();
                if (decoder.decode(bytes, chars.clear(), last).isError()) {
                    return false;
                }
            }
            return true;
        }
    }
}
