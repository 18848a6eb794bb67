package io.lanner.cli.queue;

import io.lanner.cli.shell.JsonLines;
import io.lanner.cli.shell.Table;
import io.lanner.core.ByteSizes;
import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import java.util.List;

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
                    quota(queue),
                    transactional(queue),
                    queue.label());
        }
        return table;
    }

    static Table details(QueueInfo queue) {
        return new Table()
                .row("path", queue.path())
                .row("id", queue.id())
                .row("label", queue.label())
                .row("transactional", transactional(queue))
                .row("messages", queue.count())
                .row("locked", queue.locked())
                .row("size", ByteSizes.format(queue.bytes()))
                .row("quota", quota(queue))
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
            if (queue.quota() == QueueOptions.NO_QUOTA) {
                json.writeNullProperty("quota");
            } else {
                json.writeNumberProperty("quota", queue.quota());
            }
            json.writeStringProperty("createTime", queue.createTime().toString())
                    .writeStringProperty(
                            "lastModifyTime", queue.lastModifyTime().toString());
        };
    }

    private static String transactional(QueueInfo queue) {
        return queue.transactional() ? "yes" : "no";
    }

    private static String quota(QueueInfo queue) {
        return queue.quota() == QueueOptions.NO_QUOTA ? "none" : ByteSizes.format(queue.quota());
    }
}
