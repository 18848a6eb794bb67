package io.lanner.gateway.json;

import io.lanner.Triggers;
import io.lanner.trigger.Rule;
import io.lanner.trigger.Trigger;
import java.util.Locale;
import tools.jackson.core.JsonGenerator;

/** A trigger as JSON. */
public final class TriggerJson {
    private TriggerJson() {}

    public static void write(Triggers.Stored stored, JsonGenerator json) {
        Trigger trigger = stored.trigger();
        json.writeStringProperty("name", trigger.name())
                .writeStringProperty("queue", trigger.queue())
                .writeStringProperty("processing", processing(trigger))
                .writeNumberProperty("parallel", trigger.parallel())
                .writeNumberProperty("retries", trigger.retries())
                .writeBooleanProperty("halt", trigger.halts())
                .writeNumberProperty("timeoutMs", trigger.timeout().toMillis())
                .writeBooleanProperty("enabled", trigger.enabled())
                .writeStringProperty("problem", stored.problem().isEmpty() ? null : stored.problem())
                .writeArrayPropertyStart("rules");
        for (Rule rule : trigger.rules()) {
            json.writeStartObject().writeArrayPropertyStart("when");
            rule.conditions().forEach(condition -> json.writeString(condition.toString()));
            json.writeEndArray()
                    .writeStringProperty("action", rule.action().toString())
                    .writeEndObject();
        }
        json.writeEndArray();
    }

    public static String processing(Trigger trigger) {
        return trigger.processing().name().toLowerCase(Locale.ROOT);
    }
}
