package io.lanner.cli.queue;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import java.io.IOException;
import java.util.List;

/** {@code lanner queue exists}. */
public final class ExistsCommand extends Command {
    private final Argument<String> path = syntax.queuePath();
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of("Prints true and exits 0, or prints false and exits 1.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            boolean exists = connection.manager().exists(path.get());
            shell.out().line(Boolean.toString(exists));
            return exists ? Exit.DONE : Exit.FAILED;
        }
    }
}
