package io.lanner.cli.move;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.shell.Table;
import io.lanner.cli.syntax.Command;
import io.lanner.core.DeadLetter;
import io.lanner.gateway.json.DeadLetterJson;
import io.lanner.gateway.json.JsonLines;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** {@code lanner deadletter list}. */
public final class ListDeadLettersCommand extends Command {
    private final Filter filter = new Filter(syntax);
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "To see the messages themselves:",
                "",
                "  lanner peek './deadletter$' --all --json",
                "  lanner peek './xactdeadletter$' --all --json");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        Map<DeadLetter, Long> counts;
        try (Connection connection = target.open(shell)) {
            counts = filter.build().countDeadLetters(connection.manager().deadLetters());
        }
        Table table = new Table().row("MESSAGES", "DESTINATION", "CLASS", "REASON");
        for (Map.Entry<DeadLetter, Long> each : counts.entrySet()) {
            DeadLetter why = each.getKey();
            table.row(each.getValue(), why.destination(), why.acknowledgment(), why.reason());
            if (wantsJson()) {
                JsonLines.write(shell.out(), json -> DeadLetterJson.write(why, each.getValue(), json));
            }
        }
        if (!wantsJson()) {
            table.print(shell.out());
        }
        return Exit.DONE;
    }
}
