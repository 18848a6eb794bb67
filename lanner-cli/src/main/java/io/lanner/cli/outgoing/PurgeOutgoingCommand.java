package io.lanner.cli.outgoing;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Command;
import io.lanner.cli.syntax.Consent;
import java.io.IOException;
import java.util.List;

/** {@code lanner outgoing purge}. */
public final class PurgeOutgoingCommand extends Command {
    private final Choice choice = new Choice(syntax, "WHICH");
    private final Consent consent = new Consent(syntax);
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of("Messages that are on their way may arrive all the same.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            List<String> paths = choice.paths(connection.manager());
            consent.require(shell, "destroy all that waits for " + String.join(", ", paths));
            for (String path : paths) {
                long purged = connection.manager().outgoing().purge(path);
                report(
                        shell,
                        "purged " + Progress.count(purged, "message") + " for " + path,
                        json -> json.writeStringProperty("path", path).writeNumberProperty("purged", purged));
            }
            return Exit.DONE;
        }
    }
}
