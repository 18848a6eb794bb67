package io.lanner.cli.outgoing;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Command;
import io.lanner.core.OutgoingInfo;
import io.lanner.gateway.json.JsonLines;
import io.lanner.gateway.json.OutgoingJson;
import java.io.IOException;
import java.util.List;

/** {@code lanner outgoing list}. */
public final class ListOutgoingCommand extends Command {

    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of("A queue that waits says why, since when, and when it tries next.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            List<OutgoingInfo> queues = connection.manager().outgoing().list();
            if (wantsJson()) {
                for (OutgoingInfo queue : queues) {
                    JsonLines.write(shell.out(), json -> OutgoingJson.write(queue, json));
                }
            } else {
                OutgoingViews.table(queues).print(shell.out());
            }
            return Exit.DONE;
        }
    }
}
