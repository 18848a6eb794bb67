package io.lanner.cli.machine;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.JsonLines;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.shell.Table;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.core.MachineInfo;
import java.io.IOException;
import java.util.List;
import tools.jackson.core.JsonGenerator;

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
            Table table = new Table().row("NAME", "STATE", "ADDRESSES", "NOTE");
            for (MachineInfo machine : connection.manager().machines().list()) {
                if (machine.removed() && !machine.self() && !all.isGiven()) {
                    continue;
                }
                if (wantsJson()) {
                    JsonLines.write(shell.out(), json -> write(machine, json));
                }
                table.row(
                        machine.name(),
                        state(machine) + (machine.controller() ? ", controller" : ""),
                        String.join(" ", machine.addresses()),
                        machine.problem());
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
        return machine.connected() ? "connected" : machine.problem().isEmpty() ? "idle" : "unreachable";
    }

    private static void write(MachineInfo machine, JsonGenerator json) {
        json.writeStringProperty("name", machine.name())
                .writeStringProperty("id", machine.id().toString())
                .writeBooleanProperty("self", machine.self())
                .writeBooleanProperty("controller", machine.controller())
                .writeBooleanProperty("removed", machine.removed())
                .writeBooleanProperty("connected", machine.connected())
                .writeStringProperty("certified", machine.certified().toString())
                .writeStringProperty("problem", machine.problem().isEmpty() ? null : machine.problem())
                .writeArrayPropertyStart("addresses");
        machine.addresses().forEach(json::writeString);
        json.writeEndArray();
    }
}
