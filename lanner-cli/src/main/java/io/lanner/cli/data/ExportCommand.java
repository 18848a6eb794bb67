package io.lanner.cli.data;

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
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** {@code lanner export}. */
public final class ExportCommand extends Command {
    static final Path STANDARD_STREAM = Path.of("-");

    private final Argument<String> path = syntax.queuePath();
    private final Argument<Path> file =
            syntax.parameter("FILE", Values::path, "Where to write them; - for standard output.");
    private final Consent consent = new Consent(syntax);
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "Writes a line of JSON for each message of the queue and its subqueues, with every property, and removes none. The file appears only when it is complete. Messages that a receiver holds are left out.",
                "",
                "  lanner export orders orders.jsonl",
                "  lanner export orders - | gzip > orders.jsonl.gz");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        WholeFile whole = file.get().equals(STANDARD_STREAM) ? null : new WholeFile(file.get(), consent, shell);
        try (Connection connection = target.open(shell)) {
            MessageQueue queue = connection.manager().queue(path.get());
            QueueInfo before = queue.info();
            long count;
            try (Progress progress =
                    whole == null ? Progress.ofOutput(shell, "exported") : Progress.of(shell, "exported")) {
                WholeFile.Content<Long> messages = out -> queue.export(out, bytes -> progress.add(1, bytes));
                count = whole == null ? messages.writeTo(shell.out()) : whole.write(messages);
            }
            if (before.locked() > 0) {
                shell.complain("receivers held " + Progress.count(before.locked(), "message")
                        + " at the start, which may be missing; stop them for a complete export");
            }
            return whole == null
                    ? Exit.DONE
                    : report(
                            shell,
                            "exported " + Progress.count(count, "message") + " from " + before.path() + " to "
                                    + whole.path(),
                            json -> json.writeNumberProperty("exported", count)
                                    .writeStringProperty("file", whole.path().toString()));
        }
    }
}
