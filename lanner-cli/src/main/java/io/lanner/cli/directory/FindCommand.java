package io.lanner.cli.directory;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.shell.Table;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.core.directory.PublicQueueInfo;
import io.lanner.core.directory.QueueCriteria;
import io.lanner.gateway.json.DirectoryJson;
import io.lanner.gateway.json.JsonLines;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** {@code lanner directory find}. */
final class FindCommand extends Command {
    private final Argument<String> label = syntax.option("--label", "TEXT", "Only those with exactly this label.");
    private final Argument<UUID> category =
            syntax.option("--category", "GUID", Values::guid, "Only those of this category.");
    private final Argument<String> machine =
            syntax.option("--machine", "NAME", Values::notEmpty, "Only those on this machine.");
    private final Argument<Instant> createdAfter = time("--created-after", "created after");
    private final Argument<Instant> createdBefore = time("--created-before", "created up to");
    private final Argument<Instant> modifiedAfter = time("--modified-after", "last changed after");
    private final Argument<Instant> modifiedBefore = time("--modified-before", "last changed up to");
    private final Target target = new Target(syntax);

    private Argument<Instant> time(String option, String when) {
        return syntax.option(option, "TIME", Values::time, "Only those " + when + " this time.");
    }

    @Override
    protected List<String> details() {
        return List.of(
                "A queue is public if its path has no private$. A time is like 2030-01-31, in UTC, or 2030-01-31T09:30:00+01:00.",
                "",
                "  lanner queue create ./orders --label 'New orders'",
                "  lanner directory find --label 'New orders'");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        label.passTo(QueueCriteria.any()::withLabel);
        QueueCriteria criteria = new QueueCriteria(
                        label.value(),
                        category.value(),
                        machine.value(),
                        QueueCriteria.Period.ALWAYS,
                        QueueCriteria.Period.ALWAYS)
                .createdAfter(createdAfter.value().orElse(Instant.MIN))
                .createdBefore(createdBefore.value().orElse(Instant.MAX))
                .modifiedAfter(modifiedAfter.value().orElse(Instant.MIN))
                .modifiedBefore(modifiedBefore.value().orElse(Instant.MAX));
        try (Connection connection = target.open(shell)) {
            Table table = new Table().row("PATH", "ID", "TRANSACTIONAL", "LABEL");
            for (PublicQueueInfo queue : connection.manager().directory().find(criteria)) {
                if (wantsJson()) {
                    JsonLines.write(shell.out(), DirectoryJson.of(queue));
                } else {
                    table.row(queue.path(), queue.id(), queue.transactional() ? "yes" : "no", queue.label());
                }
            }
            if (!wantsJson()) {
                table.print(shell.out());
            }
            return Exit.DONE;
        }
    }
}
