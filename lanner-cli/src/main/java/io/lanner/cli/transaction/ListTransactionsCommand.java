package io.lanner.cli.transaction;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.shell.Table;
import io.lanner.cli.syntax.Command;
import io.lanner.core.PreparedTransaction;
import io.lanner.gateway.json.JsonLines;
import io.lanner.gateway.json.PreparedJson;
import java.io.IOException;
import java.util.List;

/** {@code lanner transaction list}. */
public final class ListTransactionsCommand extends Command {
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "A transaction is in doubt for a moment during each two-phase commit. One that stays waits for its coordinator's recovery.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            Table table = new Table().row("XID", "STATE", "PREPARED", "SENDS", "RECEIVES", "QUEUES");
            for (PreparedTransaction each : connection.manager().prepared().list()) {
                String state = PreparedJson.state(each);
                table.row(
                        each.xid(),
                        state,
                        each.prepared(),
                        each.sends(),
                        each.receives(),
                        String.join(", ", each.queues()));
                if (wantsJson()) {
                    JsonLines.write(shell.out(), json -> PreparedJson.write(each, json));
                }
            }
            if (!wantsJson()) {
                table.print(shell.out());
            }
            return Exit.DONE;
        }
    }
}
