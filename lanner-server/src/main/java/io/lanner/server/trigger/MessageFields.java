package io.lanner.server.trigger;

import io.lanner.Message;
import io.lanner.core.Acknowledgment;
import java.util.LinkedHashMap;
import java.util.Map;

/** The properties that an action is given, under names that no message can choose. */
final class MessageFields {
    private MessageFields() {}

    /** By name, such as {@code Correlation-Id}. */
    static Map<String, String> of(String path, Message message) {
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put("Queue", path);
        fields.put("Id", message.id().toString());
        fields.put("Label", message.label());
        fields.put("Priority", Integer.toString(message.priority()));
        fields.put("Content-Type", message.contentType());
        fields.put("Correlation-Id", message.correlationId().orElse(""));
        fields.put("Response-Queue", message.responseQueue().orElse(""));
        fields.put("App-Specific", Integer.toString(message.appSpecific()));
        fields.put("Sent-Time", message.sentTime().toString());
        fields.put("Arrived-Time", message.arrivedTime().toString());
        fields.put("Delivery-Count", Integer.toString(message.deliveryCount()));
        fields.put("Source-Machine", message.sourceMachine());
        fields.put("Sender", message.sender());
        fields.put(
                "Acknowledgment",
                message.acknowledgment().map(Acknowledgment::name).orElse(""));
        fields.put("Body-Size", Long.toString(message.bodySize()));
        return fields;
    }
}
