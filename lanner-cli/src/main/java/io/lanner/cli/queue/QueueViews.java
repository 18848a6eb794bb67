package io.lanner.cli.queue;

import io.lanner.cli.shell.JsonLines;
import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Table;
import io.lanner.cli.syntax.Values;
import io.lanner.core.ByteSizes;
import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import io.lanner.core.QueueSettings;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** A queue's description, for people and as JSON. */
final class QueueViews {
    private QueueViews() {}

    static Table list(List<QueueInfo> queues) {
        Table table = new Table().row("PATH", "MESSAGES", "SIZE", "QUOTA", "TRANSACTIONAL", "LABEL");
        for (QueueInfo queue : queues) {
            table.row(
                    queue.path(),
                    queue.count(),
                    ByteSizes.format(queue.bytes()),
                    quota(queue.quota()),
                    transactional(queue),
                    queue.label());
        }
        return table;
    }

    static Table details(QueueInfo queue) {
        QueueSettings settings = queue.settings();
        return new Table()
                .row("path", queue.path())
                .row("id", queue.id())
                .row("label", queue.label())
                .row("transactional", transactional(queue))
                .row("messages", queue.count())
                .row("locked", queue.locked())
                .row("scheduled", queue.scheduled())
                .row("size", ByteSizes.format(queue.bytes()))
                .row("quota", quota(queue.quota()))
                .row("category", settings.category())
                .row("base priority", settings.basePriority())
                .row("journal", settings.journal() ? "on" : "off")
                .row(
                        "journal holds",
                        Progress.count(queue.journalCount(), "message") + ", " + ByteSizes.format(queue.journalBytes()))
                .row("journal quota", quota(settings.journalQuota()))
                .row("journal age", Values.format(settings.journalAge()))
                .row("created", queue.createTime())
                .row("modified", queue.lastModifyTime());
    }

    static JsonLines.Content json(QueueInfo queue) {
        return json -> {
            json.writeStringProperty("path", queue.path())
                    .writeStringProperty("id", queue.id().toString())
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
            json.writeStringProperty("createTime", queue.createTime().toString())
                    .writeStringProperty(
                            "lastModifyTime", queue.lastModifyTime().toString());
        };
    }

    private static String transactional(QueueInfo queue) {
        return queue.transactional() ? "yes" : "no";
    }

    private static String quota(long bytes) {
        return bytes == QueueOptions.NO_QUOTA ? "none" : ByteSizes.format(bytes);
    }

    private static void writeQuota(JsonGenerator json, String name, long bytes) {
        if (bytes == QueueOptions.NO_QUOTA) {
            json.writeNullProperty(name);
        } else {
            json.writeNumberProperty(name, bytes);
        }
    }
}
