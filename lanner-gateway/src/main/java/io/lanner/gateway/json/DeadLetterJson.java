package io.lanner.gateway.json;

import io.lanner.core.DeadLetter;
import tools.jackson.core.JsonGenerator;

/** Dead letters that share a destination and a reason, as JSON. */
public final class DeadLetterJson {
    private DeadLetterJson() {}

    public static void write(DeadLetter why, long count, JsonGenerator json) {
        json.writeNumberProperty("count", count)
                .writeStringProperty("destination", why.destination())
                .writeStringProperty("acknowledgment", why.acknowledgment().name())
                .writeStringProperty("reason", why.reason());
    }
}
