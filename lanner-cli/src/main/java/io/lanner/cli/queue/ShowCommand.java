package io.lanner.cli.queue;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.core.QueueInfo;
import io.lanner.gateway.json.JsonLines;
import io.lanner.gateway.json.QueueJson;
import java.io.IOException;
import java.util.List;

/** {@code lanner queue show}. */
public final class ShowCommand extends Command {
    private final Argument<String> path = syntax.queuePath();
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of("Locked messages are those that a receiver holds and has not yet committed.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            QueueInfo queue = connection.manager().queue(path.get()).info();
            if (wantsJson()) {
                JsonLines.write(shell.out(), QueueJson.of(queue));
            } else {
                QueueViews.details(queue).print(shell.out());
            }
            return Exit.DONE;
        }
    }
}
