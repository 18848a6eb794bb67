package io.lanner.cli.machine;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.shell.Table;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.core.directory.RouteInfo;
import io.lanner.gateway.json.DirectoryJson;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.util.List;

/** {@code lanner route}. */
public final class RouteCommand extends Command {
    private final Argument<String> name = syntax.parameter("MACHINE", Values::notEmpty, "The member to reach.");
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "Shows the path in use, or the one that would be tried first. It sends nothing; to follow a message, use: lanner send --trace");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            RouteInfo route = connection.manager().machines().route(name.get());
            if (wantsJson()) {
                return report(shell, "", DirectoryJson.of(route));
            }
            Table table = new Table().row("MACHINE", "SITE", "COST");
            route.path().forEach(hop -> table.row(hop.machine(), hop.site(), hop.cost()));
            table.row("in all", "", route.cost()).print(shell.out());
            for (String reason : route.reasons()) {
                shell.out().line(Table.printable(reason));
            }
            return Exit.DONE;
        }
    }
}
