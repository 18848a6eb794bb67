package io.lanner.cli.queue;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.cli.syntax.Consent;
import io.lanner.core.QueueInfo;
import java.io.IOException;
import java.util.List;

/** {@code lanner queue delete}. */
public final class DeleteCommand extends Command {
    private final Argument<String> path = syntax.queuePath();
    private final Consent consent = new Consent(syntax);
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of("Its subqueues go with it, and receivers that wait on it fail.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            QueueInfo info = connection.manager().queue(path.get()).info();
            consent.require(shell, "delete", info);
            connection.manager().deleteQueue(path.get());
            return report(
                    shell,
                    "deleted " + info.path(),
                    json -> json.writeStringProperty("path", info.path()).writeBooleanProperty("deleted", true));
        }
    }
}
