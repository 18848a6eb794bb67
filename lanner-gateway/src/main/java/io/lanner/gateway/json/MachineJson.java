package io.lanner.gateway.json;

import io.lanner.core.MachineInfo;
import tools.jackson.core.JsonGenerator;

/** A machine as JSON. */
public final class MachineJson {
    private MachineJson() {}

    /** For another member. */
    public static String linkState(MachineInfo machine) {
        return machine.connected() ? "connected" : machine.problem().isEmpty() ? "idle" : "unreachable";
    }

    public static void write(MachineInfo machine, JsonGenerator json) {
        json.writeStringProperty("name", machine.name())
                .writeStringProperty("id", machine.id().toString())
                .writeBooleanProperty("self", machine.self())
                .writeBooleanProperty("controller", machine.controller())
                .writeBooleanProperty("removed", machine.removed())
                .writeBooleanProperty("connected", machine.connected())
                .writeStringProperty("certified", machine.certified().toString())
                .writeStringProperty("problem", machine.problem().isEmpty() ? null : machine.problem())
                .writeStringProperty("site", machine.site().isEmpty() ? null : machine.site())
                .writeBooleanProperty("router", machine.router())
                .writeStringProperty("reportQueue", machine.reportQueue().isEmpty() ? null : machine.reportQueue())
                .writeArrayPropertyStart("gatewayFor");
        machine.gatewayFor().forEach(json::writeString);
        json.writeEndArray().writeArrayPropertyStart("addresses");
        machine.addresses().forEach(json::writeString);
        json.writeEndArray();
    }
}
