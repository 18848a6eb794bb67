package io.lanner.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.Message;
import io.lanner.MessageBuilder;
import io.lanner.core.AcknowledgeType;
import io.lanner.core.address.Address;
import io.lanner.core.wire.Bytes;
import io.lanner.core.wire.Envelope;
import io.lanner.gateway.json.Values;
import java.util.Optional;

/** A message that a client wants sent. */
record Draft(String path, Message message, Bytes body) {
    /** From the JSON of a batch or a transaction. */
    static Draft read(String path, Fields fields) {
        Optional<byte[]> text = fields.parsed("body", body -> body.getBytes(UTF_8));
        Optional<byte[]> binary = fields.bytes("body");
        if (text.isPresent() && binary.isPresent()) {
            throw new IllegalArgumentException("give body or bodyBase64, and not both");
        }
        MessageBuilder message = Message.builder().contentType(text.isPresent() ? "text/plain" : "");
        readProperties(fields, message);
        return new Draft(
                path, message.build(), text.or(() -> binary).map(Bytes::of).orElse(Bytes.EMPTY));
    }

    /** From headers or JSON. */
    static void readProperties(Fields fields, MessageBuilder message) {
        fields.text("label").ifPresent(message::label);
        fields.number("priority", 0, Envelope.MAX_PRIORITY).map(Long::intValue).ifPresent(message::priority);
        fields.flag("express").ifPresent(message::express);
        fields.text("contentType").ifPresent(message::contentType);
        fields.text("correlationId").ifPresent(message::correlationId);
        fields.parsed("responseQueue", Address::parse).map(Address::toString).ifPresent(message::responseQueue);
        fields.integer("appSpecific").ifPresent(message::appSpecific);
        fields.integer("bodyType").ifPresent(message::bodyType);
        fields.bytes("extension").ifPresent(message::extension);
        fields.pairs("headers").forEach(message::header);
        fields.duration("timeToReachQueue").ifPresent(message::timeToReachQueue);
        fields.duration("timeToBeReceived").ifPresent(message::timeToBeReceived);
        fields.duration("delay").ifPresent(message::delay);
        fields.parsed("administrationQueue", Address::parse)
                .ifPresent(queue ->
                        message.administrationQueue(queue.toString()).acknowledge(AcknowledgeType.FULL_RECEIVE));
        fields.parsed("acknowledge", Values::acknowledgeTypes).ifPresent(message::acknowledge);
        fields.flag("sign").ifPresent(message::useAuthentication);
        fields.flag("trace").ifPresent(message::useTracing);
        fields.flag("encrypt").ifPresent(message::useEncryption);
        fields.flag("journal").ifPresent(message::useJournalQueue);
        fields.flag("deadLetter").ifPresent(message::useDeadLetterQueue);
    }
}
