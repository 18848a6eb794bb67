package io.lanner.cli.completion;

import io.lanner.ConnectOptions;
import io.lanner.QueueManager;
import io.lanner.cli.connect.DataOption;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Command;
import io.lanner.core.QueueInfo;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** {@code lanner completion queues}, which the scripts call. A key press must not open a store or ask for a password. */
final class QueueNamesCommand extends Command {
    private final DataOption data = new DataOption(syntax);

    @Override
    protected List<String> details() {
        return List.of("It asks only a queue manager that runs in the directory.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        ConnectOptions options = ConnectOptions.defaults().withReconnectTimeout(Duration.ZERO);
        try (QueueManager manager = QueueManager.connect(data.directory(shell), options)) {
            for (QueueInfo queue : manager.queues(".")) {
                String name = shortest(queue.path());
                report(shell, name, json -> json.writeStringProperty("name", name));
            }
        }
        return Exit.DONE;
    }

    /** A bare name, unless it could be taken for an option, a machine or a system queue. */
    private static String shortest(String path) {
        return path.replace('\\', '/').replaceFirst("^\\./private\\$/(?=[\\p{L}\\d_][^/:]*(?<!\\$)$)", "");
    }
}
