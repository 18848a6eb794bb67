package io.lanner.gateway.json;

import io.lanner.gateway.connector.Connector;
import io.lanner.gateway.connector.Connectors;
import io.lanner.gateway.connector.Kind;
import tools.jackson.core.JsonGenerator;

/** A connector as JSON. */
public final class ConnectorJson {
    private ConnectorJson() {}

    public static void write(Connectors.Stored stored, JsonGenerator json) {
        Connector connector = stored.connector();
        json.writeStringProperty("name", connector.name())
                .writeStringProperty("kind", connector.kind().key())
                .writeStringProperty("queue", connector.queue())
                .writeBooleanProperty("outward", connector.isOutward())
                .writeBooleanProperty("hasPassword", connector.hasPassword())
                .writeBooleanProperty("enabled", connector.enabled())
                .writeStringProperty("problem", stored.problem().isEmpty() ? null : stored.problem())
                .writeObjectPropertyStart("settings");
        connector.options().forEach((option, values) -> {
            if (option.repeats()) {
                json.writeName(option.jsonName()).writeArray(values.toArray(String[]::new), 0, values.size());
            } else {
                json.writeStringProperty(option.jsonName(), values.get(0));
            }
        });
        json.writeEndObject();
    }

    /** Each kind's settings, from which a form can be made. */
    public static void writeKinds(JsonGenerator json) {
        json.writeObjectPropertyStart("kinds");
        for (Kind kind : Kind.values()) {
            json.writeArrayPropertyStart(kind.key());
            kind.options()
                    .forEach(option -> json.writeStartObject()
                            .writeStringProperty("name", option.jsonName())
                            .writeStringProperty("description", option.description())
                            .writeBooleanProperty("required", kind.required().contains(option))
                            .writeBooleanProperty("repeats", option.repeats())
                            .writeEndObject());
            json.writeEndArray();
        }
        json.writeEndObject();
    }
}
