package io.lanner.cli.move;

import io.lanner.DeadLetters;
import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.JsonLines;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.shell.Table;
import io.lanner.cli.syntax.Command;
import io.lanner.core.DeadLetter;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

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
        Map<DeadLetter, Long> counts = new LinkedHashMap<>();
        try (Connection connection = target.open(shell)) {
            DeadLetters letters = connection.manager().deadLetters();
            Predicate<Message> wanted = filter.predicate();
            for (MessageQueue queue : List.of(letters.plain(), letters.transactional())) {
                for (Message letter : queue) {
                    letter.deadLetter()
                            .filter(why -> wanted.test(letter))
                            .ifPresent(why -> counts.merge(why, 1L, Long::sum));
                    letter.releaseBody();
                }
            }
        }
        Table table = new Table().row("MESSAGES", "DESTINATION", "CLASS", "REASON");
        for (Map.Entry<DeadLetter, Long> each : counts.entrySet()) {
            DeadLetter why = each.getKey();
            table.row(each.getValue(), why.destination(), why.acknowledgment(), why.reason());
            if (wantsJson()) {
                JsonLines.write(
                        shell.out(),
                        json -> json.writeNumberProperty("count", each.getValue())
                                .writeStringProperty("destination", why.destination())
                                .writeStringProperty(
                                        "acknowledgment", why.acknowledgment().name())
                                .writeStringProperty("reason", why.reason()));
            }
        }
        if (!wantsJson()) {
            table.print(shell.out());
        }
        return Exit.DONE;
    }
}
