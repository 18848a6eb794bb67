package io.lanner.cli.directory;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.data.WholeFile;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.cli.syntax.Consent;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** {@code lanner directory backup}. */
final class BackupCommand extends Command {
    private final Argument<Path> file = syntax.parameter("FILE", Values::path, "Where to write it.");
    private final Consent consent = new Consent(syntax);
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "Run it on a controller. Whoever has the file can pose as any member, so guard it. It has no messages.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        WholeFile backup = new WholeFile(file.get(), consent, shell);
        try (Connection connection = target.open(shell)) {
            Path path = backup.write(out -> {
                connection.manager().directory().controllers().backup(out);
                return backup.path();
            });
            return report(shell, "wrote " + path, json -> json.writeStringProperty("file", path.toString()));
        }
    }
}
