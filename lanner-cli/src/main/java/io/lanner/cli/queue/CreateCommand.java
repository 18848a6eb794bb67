package io.lanner.cli.queue;

import io.lanner.MessageQueue;
import io.lanner.QueueManager;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.core.QueueInfo;
import io.lanner.core.QueueOptions;
import io.lanner.gateway.json.QueueJson;
import java.io.IOException;
import java.util.List;

/** {@code lanner queue create}. */
public final class CreateCommand extends Command {
    private final Argument<String> path = syntax.queuePath();
    private final Argument<Boolean> transactional =
            syntax.flag("--transactional", "Keep strict commit order: ignore priorities and refuse express messages.");
    private final Argument<Boolean> ifAbsent =
            syntax.flag("--if-not-exists", "Succeed if the queue exists and agrees with the options given.");
    private final QueueProperties properties = new QueueProperties(syntax);
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "Makes the data directory too, if there is none.",
                "",
                "  lanner queue create orders --transactional --quota 2GiB");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        QueueOptions options =
                properties.addTo(transactional.isGiven() ? QueueOptions.transactional() : QueueOptions.defaults());
        try (Connection connection = target.openOrCreate(shell)) {
            QueueManager manager = connection.manager();
            MessageQueue queue = ifAbsent.isGiven()
                    ? manager.ensureQueue(path.get(), options)
                    : manager.createQueue(path.get(), options);
            QueueInfo info = queue.info();
            return report(shell, (ifAbsent.isGiven() ? "ensured " : "created ") + info.path(), QueueJson.of(info));
        }
    }
}
