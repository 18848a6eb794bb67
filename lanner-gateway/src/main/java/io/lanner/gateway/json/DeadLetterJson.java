package io.lanner.gateway.json;

import io.lanner.core.Acknowledgment;
import io.lanner.core.DeadLetter;
import java.util.Optional;
import tools.jackson.core.JsonGenerator;

/** Dead letters that share a destination and a reason, as JSON. */
public final class DeadLetterJson {
    private DeadLetterJson() {}

    public static void write(DeadLetter why, long count, JsonGenerator json) {
        write(count, why.destination(), Optional.of(why.acknowledgment()), why.reason(), json);
    }

    /** The same for any messages, such as those in a poison subqueue. */
    public static void write(
            long count,
            String destination,
            Optional<Acknowledgment> acknowledgment,
            String reason,
            JsonGenerator json) {
        json.writeNumberProperty("count", count)
                .writeStringProperty("destination", destination)
                .writeStringProperty(
                        "acknowledgment",
                        acknowledgment.map(Acknowledgment::name).orElse(null))
                .writeStringProperty("reason", reason);
    }
}
