package io.lanner.cli.queue;

import io.lanner.MessageQueue;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.cli.syntax.Consent;
import io.lanner.core.QueueInfo;
import java.io.IOException;
import java.util.List;

/** {@code lanner queue purge}. */
public final class PurgeCommand extends Command {
    private final Argument<String> path = syntax.queuePath();
    private final Consent consent = new Consent(syntax);
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of("Messages that a receiver holds, and those in subqueues, are left.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            MessageQueue queue = connection.manager().queue(path.get());
            QueueInfo info = queue.info();
            consent.require(shell, "purge", info);
            long purged = queue.purge();
            return report(
                    shell,
                    "purged " + Progress.count(purged, "message") + " from " + info.path(),
                    json -> json.writeStringProperty("path", info.path()).writeNumberProperty("purged", purged));
        }
    }
}
