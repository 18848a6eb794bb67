package io.lanner.gateway.json;

import io.lanner.core.AccessList;
import io.lanner.core.TokenInfo;
import io.lanner.core.UserInfo;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;

/** Users, groups, tokens and access lists as JSON. */
public final class AccessJson {
    private AccessJson() {}

    public static JsonLines.Content of(UserInfo user) {
        return json -> {
            json.writeStringProperty("name", user.name())
                    .writeBooleanProperty("admin", user.isAdministrator())
                    .writeBooleanProperty("hasPassword", user.hasPassword())
                    .writeBooleanProperty("disabled", user.disabled());
            strings(json, "groups", user.groups());
            strings(json, "certificates", user.certificates());
        };
    }

    public static JsonLines.Content ofGroup(Map.Entry<String, List<String>> group) {
        return json -> strings(json.writeStringProperty("name", group.getKey()), "members", group.getValue());
    }

    public static JsonLines.Content of(TokenInfo token) {
        return json -> {
            json.writeStringProperty("name", token.name())
                    .writeStringProperty("user", token.user())
                    .writeStringProperty("expires", token.expires().toString())
                    .writeObjectPropertyStart("scope");
            token.scope().forEach((path, rights) -> json.writeStringProperty(path, rights.toString()));
            json.writeEndObject();
        };
    }

    public static JsonLines.Content of(AccessList list) {
        return json -> {
            json.writeStringProperty("owner", list.owner()).writeArrayPropertyStart("entries");
            for (AccessList.Entry entry : list.entries()) {
                json.writeStartObject().writeStringProperty("trustee", entry.trustee());
                strings(json, "allowed", entry.allowed().names());
                strings(json, "denied", entry.denied().names());
                json.writeEndObject();
            }
            json.writeEndArray();
        };
    }

    private static void strings(JsonGenerator json, String name, List<String> values) {
        json.writeArrayPropertyStart(name);
        values.forEach(json::writeString);
        json.writeEndArray();
    }
}
