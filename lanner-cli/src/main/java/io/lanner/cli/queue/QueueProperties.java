package io.lanner.cli.queue;

import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Syntax;
import io.lanner.core.Limits;
import io.lanner.core.QueueOptions;
import io.lanner.server.Sizes;

/** The options for what can be changed in a queue. */
final class QueueProperties {
    private final Argument<String> label;
    private final Argument<Long> quota;

    QueueProperties(Syntax syntax) {
        label = syntax.option(
                "--label", "TEXT", "A description, of at most " + Limits.QUEUE_LABEL_CHARS + " characters.");
        quota = syntax.option(
                "--quota", "SIZE", Sizes::parseQuota, "The most that the queue may hold, such as 500MiB; or none.");
    }

    boolean isEmpty() {
        return !label.isGiven() && !quota.isGiven();
    }

    QueueOptions addTo(QueueOptions options) {
        label.passTo(options::withLabel);
        QueueOptions labelled = label.value().map(options::withLabel).orElse(options);
        return quota.value().map(labelled::withQuota).orElse(labelled);
    }
}
