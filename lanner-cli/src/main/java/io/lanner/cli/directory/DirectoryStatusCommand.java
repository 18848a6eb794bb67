package io.lanner.cli.directory;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.shell.Table;
import io.lanner.cli.syntax.Command;
import io.lanner.core.ByteSizes;
import io.lanner.core.directory.DirectoryStatus;
import io.lanner.gateway.json.DirectoryJson;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/** {@code lanner directory status}. */
final class DirectoryStatusCommand extends Command {
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of("Machines that are up to date have the same version. Compare another's with --on MACHINE.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            DirectoryStatus status = connection.manager().directory().status();
            if (wantsJson()) {
                return report(shell, "", DirectoryJson.of(status));
            }
            String controllers = status.controllers().stream()
                    .map(name -> name.equals(status.leader()) ? name + " (leads)" : name)
                    .collect(Collectors.joining(", "));
            Table table = new Table()
                    .row("version", status.version())
                    .row(
                            "controllers",
                            controllers.isEmpty() ? "none; this machine belongs to no enterprise" : controllers)
                    .row("machines", status.machines())
                    .row("public queues", status.publicQueues())
                    .row("to publish", status.unpublished())
                    .row("held for others", ByteSizes.format(status.heldBytes()));
            status.problems().forEach(problem -> table.row("note", problem));
            table.print(shell.out());
            return Exit.DONE;
        }
    }
}
