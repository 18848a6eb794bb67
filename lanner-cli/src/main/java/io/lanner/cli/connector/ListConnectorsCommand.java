package io.lanner.cli.connector;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.shell.Table;
import io.lanner.cli.syntax.Command;
import io.lanner.gateway.connector.Connector;
import io.lanner.gateway.connector.Connectors;
import io.lanner.gateway.json.ConnectorJson;
import io.lanner.gateway.json.JsonLines;
import java.io.IOException;
import java.util.List;

/** {@code lanner connector list}. */
public final class ListConnectorsCommand extends Command {
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of("With --json it has every setting. A password is never shown.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            Table table = new Table().row("NAME", "KIND", "WAY", "QUEUE", "STATE");
            for (Connectors.Stored stored : new Connectors(connection.manager()).list()) {
                Connector connector = stored.connector();
                String state =
                        !connector.enabled() ? "disabled" : stored.problem().isEmpty() ? "enabled" : stored.problem();
                table.row(
                        connector.name(),
                        connector.kind().key(),
                        connector.isOutward() ? "out" : "in",
                        connector.queue(),
                        state);
                if (wantsJson()) {
                    JsonLines.write(shell.out(), json -> ConnectorJson.write(stored, json));
                }
            }
            if (!wantsJson()) {
                table.print(shell.out());
            }
            return Exit.DONE;
        }
    }
}
