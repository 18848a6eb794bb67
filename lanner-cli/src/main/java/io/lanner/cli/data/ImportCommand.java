package io.lanner.cli.data;

import io.lanner.Import;
import io.lanner.MessageQueue;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** {@code lanner import}. */
public final class ImportCommand extends Command {
    private final Argument<String> path = syntax.queuePath();
    private final Argument<Path> file =
            syntax.parameter("FILE", Values::path, "What lanner export wrote; - for standard input.");
    private final Argument<Boolean> asNew = syntax.flag(
            "--as-new", "Send them afresh, under new ids and your name. That takes only the right to send.");
    private final Argument<Boolean> again =
            syntax.flag("--again", "Import all of the file, although the queue has taken some or all of it before.");
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "Puts the messages back as they were, which takes an administrator. If it stops, for a broken line or any other cause, run it again: it adds only what is missing.",
                "",
                "  lanner import orders orders.jsonl",
                "  gunzip < orders.jsonl.gz | lanner import orders -");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        boolean piped = file.get().equals(ExportCommand.STANDARD_STREAM);
        if (!piped && (Files.notExists(file.get()) || Files.isDirectory(file.get()))) {
            throw new Failure("there is no file " + file.get() + "; check the path");
        }
        try (InputStream in = piped ? shell.in() : Files.newInputStream(file.get());
                Connection connection = target.open(shell)) {
            MessageQueue queue = connection.manager().queue(path.get());
            Import importer = asNew.isGiven() ? queue.importer().asNew() : queue.importer();
            Import.Result result;
            try (Progress progress = Progress.of(shell, "imported")) {
                result = (again.isGiven() ? importer.again() : importer).from(in, bytes -> progress.add(1, bytes));
            }
            connection.mentionUnforwarded(shell);
            return report(
                    shell,
                    "imported " + Progress.count(result.imported(), "message") + " into " + queue.path()
                            + (result.earlier() == 0
                                    ? ""
                                    : "; it had taken " + result.earlier()
                                            + " of this file before, which --again would add once more"),
                    json -> json.writeNumberProperty("imported", result.imported())
                            .writeNumberProperty("earlier", result.earlier()));
        }
    }
}
