package io.lanner.cli.machine;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.shell.Table;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.core.MachineInfo;
import io.lanner.gateway.json.JsonLines;
import io.lanner.gateway.json.MachineJson;
import java.io.IOException;
import java.util.List;

/** {@code lanner machine list}. */
public final class ListMachinesCommand extends Command {
    private final Argument<Boolean> all = syntax.flag("--all", "List removed machines too.");
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of("A machine is dialled only when there is business with it, so 'idle' is no fault.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            Table table = new Table().row("NAME", "STATE", "SITE", "ADDRESSES", "NOTE");
            for (MachineInfo machine : connection.manager().machines().list()) {
                if (machine.removed() && !machine.self() && !all.isGiven()) {
                    continue;
                }
                if (wantsJson()) {
                    JsonLines.write(shell.out(), json -> MachineJson.write(machine, json));
                }
                table.row(
                        machine.name(),
                        state(machine)
                                + (machine.controller() ? ", controller" : "")
                                + (machine.router() ? ", router" : ""),
                        machine.site(),
                        String.join(" ", machine.addresses()),
                        machine.problem().isEmpty() && !machine.gatewayFor().isEmpty()
                                ? "gateway for " + String.join(", ", machine.gatewayFor())
                                : machine.problem());
            }
            if (!wantsJson()) {
                table.print(shell.out());
            }
            return Exit.DONE;
        }
    }

    private static String state(MachineInfo machine) {
        if (machine.removed()) {
            return "removed";
        }
        if (machine.self()) {
            return "this machine";
        }
        return MachineJson.linkState(machine);
    }
}
