package io.lanner.cli.data;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.DataOption;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.core.ByteSizes;
import io.lanner.embedded.Backup;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** {@code lanner data backup}. */
public final class BackupDataCommand extends Command {
    private final Argument<Path> backup =
            syntax.parameter("DIR", Values::path, "A new or empty directory to copy into.");
    private final DataOption data = new DataOption(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "Copies all queues, users and keys as they are at one moment, while the queue manager goes on working. Express messages are left out. Whoever has the copy can pose as this machine, so guard it.",
                "",
                "  lanner data backup /backups/lanner-monday");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        Path directory = data.directory(shell);
        long bytes;
        try (Connection connection = Target.open(directory, false);
                Progress progress = Progress.of(shell, "copied")) {
            bytes = Backup.take(connection.manager(), directory, backup.get(), more -> progress.add(0, more));
        }
        return report(
                shell,
                "copied " + ByteSizes.format(bytes) + " to " + backup.get(),
                json -> json.writeStringProperty("backup", backup.get().toString())
                        .writeNumberProperty("bytes", bytes));
    }
}
