package io.lanner.cli.queue;

import io.lanner.MessageQueue;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import io.lanner.gateway.json.QueueJson;
import java.io.IOException;
import java.util.List;

/** {@code lanner queue set}. */
public final class SetCommand extends Command {
    private final Argument<String> path = syntax.queuePath();
    private final QueueProperties properties = new QueueProperties(syntax);
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "What is not named stays as it is. A lower quota removes no message.",
                "",
                "  lanner queue set orders --quota none");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        QueueOptions options = properties.addTo(QueueOptions.defaults());
        if (options.isEmpty()) {
            throw Failure.usage("there is nothing to set; give --label, --quota or another option that --help lists");
        }
        try (Connection connection = target.open(shell)) {
            MessageQueue queue = connection.manager().queue(path.get());
            queue.update(options);
            QueueInfo info = queue.info();
            return report(shell, "updated " + info.path(), QueueJson.of(info));
        }
    }
}
