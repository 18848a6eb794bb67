package io.lanner.cli.service;

import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Command;
import java.io.IOException;
import java.util.List;

/** {@code lanner service uninstall}. */
final class UninstallCommand extends Command {
    private final InstanceOption instance = new InstanceOption(syntax);
    private final Computer computer;

    UninstallCommand(Computer computer) {
        this.computer = computer;
    }

    @Override
    protected List<String> details() {
        return List.of("The data directory stays, with its messages, and so does the account that owns it.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        String name = instance.serviceName();
        ServiceManager manager = computer.manager(computer.platform(), shell);
        if (!manager.isInstalled(name)) {
            throw new Failure("there is no service " + name + "; name another with --instance");
        }
        manager.uninstall(name);
        return report(
                shell,
                "Removed " + name + "; its data directory stays",
                json -> json.writeStringProperty("service", name));
    }
}
