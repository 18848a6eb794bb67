package io.lanner.cli.machine;

import io.lanner.QueueManager;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.cli.syntax.Consent;
import io.lanner.core.ManagerStatus;
import java.io.IOException;
import java.util.List;

/** {@code lanner identity reset}. */
public final class ResetCommand extends Command {
    private final Argument<String> name = syntax.option("--name", "NAME", "Take this name as well.");
    private final Consent consent = new Consent(syntax);
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "For a copy of another machine, or one that was removed. It keeps its queues and messages, belongs to no enterprise, and can join one. On a controller it asks first.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            QueueManager manager = connection.manager();
            if (manager.machines().list().stream().anyMatch(machine -> machine.self() && machine.controller())) {
                consent.require(
                        shell,
                        "destroy this copy of the enterprise's key, which is needed to invite and remove machines");
            }
            manager.machines().resetIdentity(name.value().orElse(""));
            ManagerStatus status = manager.status();
            return report(
                    shell,
                    status.name() + " is a new machine, and can join an enterprise",
                    json -> json.writeStringProperty("name", status.name())
                            .writeStringProperty("id", status.id().toString()));
        }
    }
}
