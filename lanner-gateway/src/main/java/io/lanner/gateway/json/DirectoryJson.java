package io.lanner.gateway.json;

import io.lanner.core.directory.DirectoryStatus;
import io.lanner.core.directory.DistributionListInfo;
import io.lanner.core.directory.PublicQueueInfo;
import io.lanner.core.directory.RouteInfo;
import io.lanner.core.directory.SiteInfo;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** What the directory tells, as JSON. */
public final class DirectoryJson {
    private DirectoryJson() {}

    public static JsonLines.Content of(PublicQueueInfo queue) {
        return json -> json.writeStringProperty("path", queue.path())
                .writeStringProperty("machine", queue.machine())
                .writeStringProperty("id", queue.id().toString())
                .writeStringProperty("formatName", queue.formatName())
                .writeStringProperty("label", queue.label())
                .writeStringProperty("category", queue.category().toString())
                .writeBooleanProperty("transactional", queue.transactional())
                .writeNumberProperty("basePriority", queue.basePriority())
                .writeStringProperty("createTime", queue.createTime().toString())
                .writeStringProperty("lastModifyTime", queue.lastModifyTime().toString());
    }

    /** The version is a string, as it is too large for JavaScript's numbers. */
    public static JsonLines.Content of(DirectoryStatus status) {
        return json -> {
            json.writeStringProperty("version", Long.toString(status.version()))
                    .writeNumberProperty("machines", status.machines())
                    .writeNumberProperty("publicQueues", status.publicQueues())
                    .writeNumberProperty("unpublished", status.unpublished())
                    .writeNumberProperty("heldBytes", status.heldBytes())
                    .writeStringProperty("leader", status.leader().isEmpty() ? null : status.leader());
            writeStrings(json, "controllers", status.controllers());
            writeStrings(json, "problems", status.problems());
        };
    }

    public static JsonLines.Content of(DistributionListInfo list) {
        return json -> {
            json.writeStringProperty("name", list.name())
                    .writeStringProperty("address", list.address())
                    .writeStringProperty("formatName", list.formatName());
            writeStrings(json, "members", list.members());
        };
    }

    public static JsonLines.Content of(SiteInfo site) {
        return json -> {
            json.writeStringProperty("name", site.name()).writeNumberProperty("machines", site.machines());
            writeStrings(json, "routers", site.routers());
            json.writeObjectPropertyStart("links");
            site.links().forEach(json::writeNumberProperty);
            json.writeEndObject();
            writeStrings(json, "linksUp", site.linksUp());
            writeStrings(json, "linksDown", site.linksDown());
        };
    }

    public static JsonLines.Content of(RouteInfo route) {
        return json -> {
            json.writeBooleanProperty("connected", route.connected()).writeNumberProperty("cost", route.cost());
            json.writeArrayPropertyStart("path");
            for (RouteInfo.Hop hop : route.path()) {
                json.writeStartObject()
                        .writeStringProperty("machine", hop.machine())
                        .writeStringProperty("site", hop.site().isEmpty() ? null : hop.site())
                        .writeNumberProperty("cost", hop.cost())
                        .writeEndObject();
            }
            json.writeEndArray();
            writeStrings(json, "reasons", route.reasons());
        };
    }

    private static void writeStrings(JsonGenerator json, String name, List<String> values) {
        json.writeArrayPropertyStart(name);
        values.forEach(json::writeString);
        json.writeEndArray();
    }
}
