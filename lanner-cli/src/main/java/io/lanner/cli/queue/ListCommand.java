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

/** {@code lanner queue list}. */
public final class ListCommand extends Command {
    private final Argument<String> machine = syntax.option("--machine", "NAME", "List those of another member.");
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "Subqueues and dead-letter queues are listed while they have messages. A subqueue's count towards its queue as well.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        List<QueueInfo> queues;
        try (Connection connection = target.open(shell)) {
            queues = connection.manager().queues(machine.value().orElse("."));
        }
        if (wantsJson()) {
            for (QueueInfo queue : queues) {
                JsonLines.write(shell.out(), QueueJson.of(queue));
            }
        } else {
            QueueViews.list(queues).print(shell.out());
        }
        return Exit.DONE;
    }
}
