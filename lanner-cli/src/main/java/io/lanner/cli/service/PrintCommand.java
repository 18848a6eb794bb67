package io.lanner.cli.service;

import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.util.List;

/** {@code lanner service print}. */
final class PrintCommand extends Command {
    private final ServiceOptions options = new ServiceOptions(syntax);
    private final Argument<Platform> platform = syntax.option(
            "--platform",
            "NAME",
            text -> Values.named(Platform.class, text),
            "systemd, launchd or windows. Default: this computer's.");
    private final Computer computer;

    PrintCommand(Computer computer) {
        this.computer = computer;
    }

    @Override
    protected List<String> details() {
        return List.of("It is a unit, a property list, or the PowerShell script that installs the service.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        Platform wanted = platform.value().orElse(computer.platform());
        return reportDocument(
                shell,
                "definition",
                computer.manager(wanted, shell).definition(options.service(computer, wanted, shell)));
    }
}
