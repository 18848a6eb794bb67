package io.lanner.gateway.json;

import io.lanner.core.Measures;

/** A queue manager's counters as JSON. */
public final class MeasuresJson {
    private MeasuresJson() {}

    public static JsonLines.Content of(Measures measures) {
        return json -> {
            Measures.Disk disk = measures.disk();
            json.writeStringProperty("time", measures.time().toString())
                    .writeNumberProperty("waiting", measures.waiting())
                    .writeNumberProperty("arrived", measures.arrived())
                    .writeNumberProperty("received", measures.received())
                    .writeNumberProperty("deadLettered", measures.deadLettered())
                    .writeObjectPropertyStart("disk")
                    .writeNumberProperty("queues", disk.queues())
                    .writeNumberProperty("journals", disk.journals())
                    .writeNumberProperty("deadLetters", disk.deadLetters())
                    .writeNumberProperty("outgoing", disk.outgoing())
                    .writeNumberProperty("indexes", disk.indexes())
                    .writeNumberProperty("reserve", disk.reserve())
                    .writeNumberProperty("unreclaimed", disk.unreclaimed())
                    .writeEndObject()
                    .writeNumberProperty("omittedQueues", measures.omittedQueues())
                    .writeArrayPropertyStart("queues");
            for (Measures.OfQueue queue : measures.queues()) {
                json.writeStartObject()
                        .writeStringProperty("path", queue.path())
                        .writeBooleanProperty("outgoing", queue.outgoing())
                        .writeNumberProperty("count", queue.count())
                        .writeNumberProperty("bytes", queue.bytes())
                        .writeNumberProperty("locked", queue.locked())
                        .writeNumberProperty("oldestAgeMs", queue.oldestAgeMs())
                        .writeNumberProperty("entered", queue.entered())
                        .writeNumberProperty("received", queue.received())
                        .writeEndObject();
            }
            json.writeEndArray();
        };
    }
}
