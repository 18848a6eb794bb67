package io.lanner.http;

import io.lanner.Message;
import io.lanner.gateway.Found;
import io.lanner.gateway.json.MessageJson;
import io.lanner.gateway.json.Values;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;

/** A message's properties as headers. The names are fixed and the values encoded, so no message can add one. */
final class MessageHeaders {
    private final Map<String, String> headers = new LinkedHashMap<>();

    private MessageHeaders() {}

    /** Leaves out what is not set. */
    static Map<String, String> of(String path, Found found) {
        MessageHeaders all = new MessageHeaders();
        all.put("queue", path);
        all.put("bodySize", found.bodyLength());
        all.putSenders(found.message());
        all.putQueueManagers(found.message());
        return all.headers;
    }

    private void putSenders(Message message) {
        put("label", message.label());
        put("priority", message.priority());
        put("contentType", message.contentType());
        message.correlationId().ifPresent(id -> put("correlationId", id));
        message.responseQueue().ifPresent(path -> put("responseQueue", path));
        message.administrationQueue().ifPresent(path -> put("administrationQueue", path));
        put("acknowledge", MessageJson.acknowledgeOf(message));
        put("journal", message.usesJournalQueue() ? "true" : "");
        put("deadLetter", message.usesDeadLetterQueue() ? "" : "false");
        put("trace", message.isTraced() ? "true" : "");
        put("appSpecific", message.appSpecific());
        put("bodyType", message.bodyType() == 0 ? "" : message.bodyType());
        put("express", message.isExpress() ? "true" : "");
        put("extension", Base64.getEncoder().encodeToString(message.extension()));
        message.timeToReachQueue().ifPresent(time -> put("timeToReachQueue", Values.format(time)));
        message.timeToBeReceived().ifPresent(time -> put("timeToBeReceived", Values.format(time)));
        put("delay", message.delay().isZero() ? "" : Values.format(message.delay()));
        if (!message.headers().isEmpty()) {
            headers.put("Lanner-Headers", Percent.encodePairs(message.headers()));
        }
    }

    private void putQueueManagers(Message message) {
        put("id", message.id());
        put("lookupId", message.lookupId());
        put("sentTime", message.sentTime());
        put("arrivedTime", message.arrivedTime());
        put("deliveryCount", message.deliveryCount());
        put("moveCount", message.moveCount() == 0 ? "" : message.moveCount());
        put("sourceMachine", message.sourceMachine());
        put("sender", message.sender());
        put("signed", message.isSigned() ? "true" : "");
        put("encrypted", message.isEncrypted() ? "true" : "");
        put("ciphertext", message.isCiphertext() ? "true" : "");
        put("destination", message.destinationQueue());
        message.acknowledgment().ifPresent(outcome -> put("acknowledgment", outcome.name()));
        message.reason().ifPresent(reason -> put("reason", reason));
        message.transactionId().ifPresent(id -> put("transactionId", id));
        put("firstInTransaction", message.isFirstInTransaction() ? "true" : "");
        put("lastInTransaction", message.isLastInTransaction() ? "true" : "");
    }

    private void put(String name, Object value) {
        String text = value.toString();
        if (!text.isEmpty()) {
            headers.put(Fields.headerOf(name), Percent.encode(text));
        }
    }
}
