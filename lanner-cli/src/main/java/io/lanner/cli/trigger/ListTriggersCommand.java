package io.lanner.cli.trigger;

import io.lanner.Triggers;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.shell.Table;
import io.lanner.cli.syntax.Command;
import io.lanner.gateway.json.JsonLines;
import io.lanner.gateway.json.TriggerJson;
import io.lanner.trigger.Condition;
import io.lanner.trigger.Trigger;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/** {@code lanner trigger list}. */
public final class ListTriggersCommand extends Command {
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of("One line for each rule. A webhook's path and query are not shown, as they may hold a secret.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            Table table = new Table().row("NAME", "QUEUE", "PROCESSING", "WHEN", "ACTION", "STATE");
            for (Triggers.Stored stored : connection.manager().triggers().list()) {
                Trigger trigger = stored.trigger();
                String state =
                        !trigger.enabled() ? "disabled" : stored.problem().isEmpty() ? "enabled" : stored.problem();
                trigger.rules()
                        .forEach(rule -> table.row(
                                trigger.name(),
                                trigger.queue(),
                                TriggerJson.processing(trigger),
                                rule.conditions().isEmpty()
                                        ? "always"
                                        : rule.conditions().stream()
                                                .map(Condition::toString)
                                                .collect(Collectors.joining(" and ")),
                                rule.action(),
                                state));
                if (wantsJson()) {
                    JsonLines.write(shell.out(), json -> TriggerJson.write(stored, json));
                }
            }
            if (!wantsJson()) {
                table.print(shell.out());
            }
            return Exit.DONE;
        }
    }
}
