package io.lanner.cli.machine;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/** {@code lanner machine remove}. */
public final class RemoveMachineCommand extends Command {
    private final Argument<String> name = syntax.parameter("NAME", Function.identity(), "The machine.");
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "Run it on a controller. Each member refuses the machine from when it hears of this. Messages that wait for it are kept; see: lanner outgoing redirect");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            connection.manager().machines().remove(name.get());
            return report(shell, "removed " + name.get(), json -> json.writeStringProperty("removed", name.get()));
        }
    }
}
