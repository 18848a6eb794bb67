package io.lanner.cli.service;

import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import java.io.IOException;
import java.util.List;

/** {@code lanner service install}. */
final class InstallCommand extends Command {
    private final ServiceOptions options = new ServiceOptions(syntax);
    private final Argument<Boolean> noStart = syntax.flag("--no-start", "Leave it stopped until the next boot.");
    private final Computer computer;

    InstallCommand(Computer computer) {
        this.computer = computer;
    }

    @Override
    protected List<String> details() {
        return List.of(
                "The service runs a copy of this build, with the settings in DIR/lanner.toml. To upgrade, install again"
                        + " with the same options. It takes root, or an administrator.",
                "",
                "  sudo lanner service install --data /var/lib/lanner");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        Service service = options.service(computer, computer.platform(), shell);
        ServiceManager manager = computer.manager(computer.platform(), shell);
        // An upgrade must not leave the messages behind in another directory.
        if (!options.data.isGiven() && manager.isInstalled(service.name())) {
            throw new Failure("the service " + service.name()
                    + " is installed already; to replace it, name its directory with --data");
        }
        boolean start = !noStart.isGiven();
        manager.install(service, start);
        return report(
                shell,
                "Installed " + (start ? "and started " : "") + service.name() + ", as " + service.account() + " in "
                        + service.data() + "; see how it does with: " + manager.statusCommand(service.name()),
                json -> json.writeStringProperty("service", service.name())
                        .writeStringProperty("account", service.account())
                        .writeStringProperty("data", service.data())
                        .writeBooleanProperty("started", start));
    }
}
