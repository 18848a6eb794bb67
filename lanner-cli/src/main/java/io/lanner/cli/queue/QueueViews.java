package io.lanner.cli.queue;

import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Table;
import io.lanner.core.ByteSizes;
import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import io.lanner.core.QueueSettings;
import io.lanner.gateway.json.Values;
import java.util.List;
import java.util.Locale;

/** A queue's description, for people. */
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
                .row("format name", queue.formatName())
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
                .row("authenticate", settings.authenticate() ? "yes" : "no")
                .row("privacy", settings.privacy().name().toLowerCase(Locale.ROOT))
                .row("created", queue.createTime())
                .row("modified", queue.lastModifyTime());
    }

    private static String transactional(QueueInfo queue) {
        return queue.transactional() ? "yes" : "no";
    }

    private static String quota(long bytes) {
        return bytes == QueueOptions.NO_QUOTA ? "none" : ByteSizes.format(bytes);
    }
}
