package io.lanner.cli.data;

import io.lanner.cli.connect.DataOption;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Command;
import io.lanner.core.DataReport;
import io.lanner.embedded.Repair;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** {@code lanner data check}. */
public final class CheckCommand extends Command {
    private final DataOption data = new DataOption(syntax);

    @Override
    protected List<String> details() {
        return List.of("The queue manager has to be stopped. Nothing is changed. Exits 1 if anything is damaged.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        Path directory = data.directory(shell);
        DataReport report;
        try (Progress progress = Progress.of(shell, "checked")) {
            report = Repair.check(directory, bytes -> progress.add(1, bytes));
        }
        Reports.print(report, wantsJson(), shell.out());
        if (!report.isWhole()) {
            throw new Failure(
                    directory + " is damaged; recover all that is whole with: lanner data salvage NEW_DIRECTORY");
        }
        return Exit.DONE;
    }
}
