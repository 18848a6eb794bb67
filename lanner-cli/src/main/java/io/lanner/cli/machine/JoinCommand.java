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

/** {@code lanner join}. */
public final class JoinCommand extends Command {
    private final Argument<String> token =
            syntax.parameter("TOKEN", Function.identity(), "What lanner invite printed on the other machine.");
    private final Argument<String> name =
            syntax.option("--name", "NAME", "Join under this name, in place of the one it has.");
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of("The machine that gave out the token has to be running. From then on, either may be off.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            String controller = connection
                    .manager()
                    .machines()
                    .join(token.get(), name.value().orElse(""));
            String own = connection.manager().status().name();
            return report(
                    shell,
                    own + " is a member of the enterprise of " + controller,
                    json -> json.writeStringProperty("name", own).writeStringProperty("controller", controller));
        }
    }
}
