package io.lanner.cli.outgoing;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Command;
import java.io.IOException;
import java.util.List;

/** {@code lanner outgoing pause}. */
public final class PauseCommand extends Command {
    private final Choice choice = new Choice(syntax, "WHICH");
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of("Sends are still taken, and wait. A pause outlasts a restart.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            for (String path : choice.paths(connection.manager())) {
                connection.manager().outgoing().pause(path);
                report(shell, "paused " + path, json -> json.writeStringProperty("paused", path));
            }
            return Exit.DONE;
        }
    }
}
