package io.lanner.cli.data;

import io.lanner.cli.connect.DataOption;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.cli.syntax.Consent;
import io.lanner.core.DataReport;
import io.lanner.embedded.Backup;
import io.lanner.embedded.Embedded;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** {@code lanner data restore}. */
public final class RestoreDataCommand extends Command {
    private final Argument<Path> backup = syntax.parameter("DIR", Values::path, "What lanner data backup wrote.");
    private final DataOption data = new DataOption(syntax);
    private final Consent consent = new Consent(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "The queue manager has to be stopped. The copy is checked before it is used, and data that was there is set aside inside the directory. Messages that were received after the backup come again, and those sent after it are missing.",
                "",
                "  lanner data restore /backups/lanner-monday --data /var/lib/lanner");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        Path directory = data.directory(shell);
        if (Embedded.isDataDirectory(directory)) {
            consent.require(shell, "replace all queues and messages in " + directory + " with those of the backup");
        }
        Backup.Restored restored;
        try (Progress progress = Progress.of(shell, "copied")) {
            restored = Backup.restore(backup.get(), directory, bytes -> progress.add(0, bytes));
        }
        long messages = restored.content().queues().stream()
                .mapToLong(DataReport.Queue::whole)
                .sum();
        return report(
                shell,
                "restored " + Progress.count(messages, "message") + " into " + directory
                        + restored.replaced()
                                .map(old -> "; what was there is in " + old + ", which you can delete")
                                .orElse(""),
                json -> json.writeNumberProperty("messages", messages)
                        .writeStringProperty(
                                "replaced",
                                restored.replaced().map(Path::toString).orElse(null)));
    }
}
