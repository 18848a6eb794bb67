package io.lanner.gateway.json;

import io.lanner.core.OutgoingInfo;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** An outgoing queue as JSON. */
public final class OutgoingJson {
    private OutgoingJson() {}

    public static void write(OutgoingInfo queue, JsonGenerator json) {
        Optional<OutgoingInfo.Delay> delay = queue.delay();
        json.writeStringProperty("path", queue.path())
                .writeStringProperty("destination", queue.destination())
                .writeStringProperty("state", state(queue))
                .writeNumberProperty("count", queue.count())
                .writeNumberProperty("bytes", queue.bytes())
                .writeStringProperty("oldest", text(queue.oldest()))
                .writeStringProperty("reason", text(delay.map(OutgoingInfo.Delay::reason)))
                .writeStringProperty("since", text(delay.map(OutgoingInfo.Delay::since)))
                .writeStringProperty(
                        "address", text(delay.map(OutgoingInfo.Delay::address).filter(address -> !address.isEmpty())))
                .writeStringProperty("nextAttempt", text(delay.flatMap(OutgoingInfo.Delay::nextAttempt)))
                .writeNumberProperty(
                        "lost", queue.loss().map(OutgoingInfo.Loss::count).orElse(0L))
                .writeStringProperty("lostAfter", text(queue.loss().flatMap(OutgoingInfo.Loss::after)))
                .writeStringProperty("lostUntil", text(queue.loss().map(OutgoingInfo.Loss::until)));
    }

    public static String state(OutgoingInfo queue) {
        return queue.state().name().toLowerCase(Locale.ROOT);
    }

    private static @Nullable String text(Optional<?> value) {
        return value.map(Object::toString).orElse(null);
    }
}
