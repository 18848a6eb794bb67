package io.lanner.cli.outgoing;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Command;
import java.io.IOException;
import java.util.List;

/** {@code lanner outgoing resume}. */
public final class ResumeCommand extends Command {
    private final Choice choice = new Choice(syntax, "WHICH");
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of("It also dials the machine at once, and clears a report of lost messages.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            for (String path : choice.paths(connection.manager())) {
                connection.manager().outgoing().resume(path);
                report(shell, "resumed " + path, json -> json.writeStringProperty("resumed", path));
            }
            return Exit.DONE;
        }
    }
}
