package io.lanner.gateway.json;

import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import io.lanner.core.QueueSettings;
import java.util.Locale;
import tools.jackson.core.JsonGenerator;

/** A queue as JSON. */
public final class QueueJson {
    private QueueJson() {}

    public static JsonLines.Content of(QueueInfo queue) {
        return json -> {
            json.writeStringProperty("path", queue.path())
                    .writeStringProperty("id", queue.id().toString())
                    .writeStringProperty("formatName", queue.formatName())
                    .writeStringProperty("label", queue.label())
                    .writeBooleanProperty("transactional", queue.transactional())
                    .writeNumberProperty("count", queue.count())
                    .writeNumberProperty("locked", queue.locked())
                    .writeNumberProperty("bytes", queue.bytes());
            QueueSettings settings = queue.settings();
            writeQuota(json, "quota", queue.quota());
            json.writeNumberProperty("scheduled", queue.scheduled())
                    .writeStringProperty("category", settings.category().toString())
                    .writeNumberProperty("basePriority", settings.basePriority())
                    .writeBooleanProperty("journal", settings.journal())
                    .writeNumberProperty("journalCount", queue.journalCount())
                    .writeNumberProperty("journalBytes", queue.journalBytes())
                    .writeNumberProperty("journalAgeMs", settings.journalAge().toMillis());
            writeQuota(json, "journalQuota", settings.journalQuota());
            json.writeBooleanProperty("authenticate", settings.authenticate())
                    .writeStringProperty("privacy", settings.privacy().name().toLowerCase(Locale.ROOT))
                    .writeStringProperty("createTime", queue.createTime().toString())
                    .writeStringProperty(
                            "lastModifyTime", queue.lastModifyTime().toString());
        };
    }

    private static void writeQuota(JsonGenerator json, String name, long bytes) {
        if (bytes == QueueOptions.NO_QUOTA) {
            json.writeNullProperty(name);
        } else {
            json.writeNumberProperty(name, bytes);
        }
    }
}
