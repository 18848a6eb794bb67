package io.lanner.gateway.json;

import io.lanner.core.ManagerStatus;
import io.lanner.core.ReplicaInfo;
import tools.jackson.core.JsonGenerator;

/** A queue manager's status as JSON. */
public final class StatusJson {
    private StatusJson() {}

    public static void write(ManagerStatus status, String location, boolean running, JsonGenerator json) {
        json.writeStringProperty("name", status.name())
                .writeStringProperty("id", status.id().toString())
                .writeStringProperty("location", location)
                .writeBooleanProperty("running", running);
        if (running) {
            json.writeStringProperty("startTime", status.startTime().toString())
                    .writeNumberProperty("connections", status.connections());
        }
        json.writeNumberProperty("queues", status.queues())
                .writeNumberProperty("messages", status.messages())
                .writeNumberProperty("bytes", status.bytes())
                .writeNumberProperty("diskBytes", status.diskBytes())
                .writeNumberProperty("freeBytes", status.freeBytes())
                .writeBooleanProperty("diskFull", status.diskFull())
                .writeNumberProperty("outgoing", status.outgoing())
                .writeNumberProperty("stuckQueues", status.stuckQueues())
                .writeNumberProperty("deadLetters", status.deadLetters());
        json.writeArrayPropertyStart("replicas");
        for (ReplicaInfo replica : status.replicas()) {
            write(replica, json.writeStartObject());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    public static void write(ReplicaInfo replica, JsonGenerator json) {
        json.writeStringProperty("address", replica.address())
                .writeStringProperty("clientAddress", replica.clientAddress())
                .writeStringProperty("state", replica.state().word())
                .writeNumberProperty("lag", replica.lag())
                .writeStringProperty("note", replica.note());
    }
}
