package io.lanner.cli.replica;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.core.ReplicaInfo;
import io.lanner.gateway.json.StatusJson;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.util.List;

/** {@code lanner replica hand-over}. */
public final class HandOverCommand extends Command {
    private final Argument<String> to = syntax.option(
            "--to",
            "ADDRESS",
            Values::notEmpty,
            "The replica that is to lead, as lanner status shows it. Default: any that is up to date.");
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "The leader first lets its triggers' actions end. Programs follow, and their open transactions start again.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            ReplicaInfo leader = connection.manager().handOver(to.value().orElse(""));
            return report(shell, leader.address() + " leads", json -> StatusJson.write(leader, json));
        }
    }
}
