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

/** {@code lanner machine address}. */
public final class AddressCommand extends Command {
    private final Argument<String> name = syntax.parameter("NAME", Function.identity(), "The machine.");
    private final Argument<String> address = syntax.parameter(
            "HOST:PORT", Function.identity(), "Where this machine should dial it; none takes that back.");
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "Members tell one another when they move. This is for two that have lost each other, or have a gateway between them.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            String given = address.get().equalsIgnoreCase("none") ? "" : address.get();
            connection.manager().machines().setAddress(name.get(), given);
            return report(
                    shell,
                    name.get() + " is dialled at " + (given.isEmpty() ? "its own addresses" : given),
                    json -> json.writeStringProperty("name", name.get()).writeStringProperty("address", given));
        }
    }
}
