package io.lanner.cli.access;

import io.lanner.Permissions;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.shell.Table;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.core.AccessList;
import io.lanner.gateway.json.AccessJson;
import io.lanner.gateway.json.JsonLines;
import java.io.IOException;
import java.util.List;

/** {@code lanner queue permissions}. */
public final class PermissionsCommand extends Command {
    private final ListOption list = new ListOption(syntax);
    private final Argument<String> owner = syntax.option("--owner", "USER", "First make that user the queue's owner.");
    private final Argument<Boolean> reset = syntax.flag("--reset", "First go back to the list of a new queue.");
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "This machine's administrators may do everything, and the queue's owner may always change the list.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            Permissions permissions = list.of(connection.manager());
            owner.value().ifPresent(permissions::setOwner);
            if (reset.isGiven()) {
                permissions.reset();
            }
            AccessList shown = permissions.list();
            if (wantsJson()) {
                JsonLines.write(shell.out(), AccessJson.of(shown));
                return Exit.DONE;
            }
            Table table = new Table().row("TRUSTEE", "ALLOWED", "DENIED");
            shown.entries().forEach(entry -> table.row(entry.trustee(), entry.allowed(), entry.denied()));
            shell.out().line(Table.printable("owner: " + shown.owner()));
            table.print(shell.out());
            return Exit.DONE;
        }
    }
}
