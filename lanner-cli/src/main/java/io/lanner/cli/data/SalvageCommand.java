package io.lanner.cli.data;

import io.lanner.cli.connect.DataOption;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.shell.Table;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.core.DataReport;
import io.lanner.embedded.Repair;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** {@code lanner data salvage}. */
public final class SalvageCommand extends Command {
    private final Argument<Path> target =
            syntax.parameter("DIR", Values::path, "A new or empty directory to copy into.");
    private final DataOption data = new DataOption(syntax);

    @Override
    protected List<String> details() {
        return List.of("The queue manager has to be stopped. Its directory is left as it is. Messages keep their queue,"
                + " order and id; those whose queue is no longer known go to the queue 'salvaged'.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        DataReport report;
        try (Progress progress = Progress.of(shell, "read")) {
            report = Repair.salvage(data.directory(shell), target.get(), bytes -> progress.add(1, bytes));
        }
        Reports.print(report, wantsJson(), shell.out());
        if (!wantsJson()) {
            shell.out()
                    .line("copied all that is whole; go on with: lanner serve --data "
                            + Table.printable(target.get().toString()));
        }
        return Exit.DONE;
    }
}
