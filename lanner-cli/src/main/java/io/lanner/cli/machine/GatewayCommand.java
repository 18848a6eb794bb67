package io.lanner.cli.machine;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.util.List;

/** {@code lanner machine gateway}. */
public final class GatewayCommand extends Command {
    private final Argument<String> host =
            syntax.parameter("MSMQ-MACHINE", Values::notEmpty, "As queues' addresses name it.");
    private final Argument<String> member =
            syntax.parameter("MEMBER", Values::notEmpty, "The member that has it in msmq-peers; none takes that back.");
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "Every member can then send to the MSMQ machine's queues, and needs no setting of its own.",
                "",
                "  lanner machine gateway till-3 hub");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            String given = member.get().equalsIgnoreCase("none") ? "" : member.get();
            connection.manager().machines().setGateway(host.get(), given);
            return report(
                    shell,
                    host.get() + (given.isEmpty() ? " has no gateway" : " is reached through " + given),
                    json -> json.writeStringProperty("name", host.get()).writeStringProperty("gateway", given));
        }
    }
}
