package io.lanner.cli.connect;

import io.lanner.DataDirectories;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Syntax;
import io.lanner.gateway.json.Values;
import java.nio.file.Path;
import java.util.Optional;

/** The {@code --data} option. */
public final class DataOption {
    final Argument<Path> argument;

    public DataOption(Syntax syntax) {
        argument = syntax.option(
                "--data",
                "DIR",
                Values::path,
                "The queue manager's directory. Default: LANNER_DATA, or else one for this user.");
    }

    public Path directory(Shell shell) {
        if (argument.isGiven()) {
            return argument.get();
        }
        Optional<String> named = shell.variable("LANNER_DATA");
        return named.isPresent() ? Path.of(named.get()) : DataDirectories.standard();
    }
}
