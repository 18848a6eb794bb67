package io.lanner.gateway.json;

import io.lanner.core.PreparedTransaction;
import java.util.Locale;
import tools.jackson.core.JsonGenerator;

/** A prepared transaction as JSON. */
public final class PreparedJson {
    private PreparedJson() {}

    public static void write(PreparedTransaction transaction, JsonGenerator json) {
        json.writeStringProperty("xid", transaction.xid())
                .writeStringProperty("state", state(transaction))
                .writeStringProperty("prepared", transaction.prepared().toString())
                .writeNumberProperty("sends", transaction.sends())
                .writeNumberProperty("receives", transaction.receives())
                .writeArrayPropertyStart("queues");
        transaction.queues().forEach(json::writeString);
        json.writeEndArray();
    }

    public static String state(PreparedTransaction transaction) {
        return transaction.state().name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
