package io.lanner.cli.trigger;

import io.lanner.Triggers;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.JsonLines;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.shell.Table;
import io.lanner.cli.syntax.Command;
import io.lanner.trigger.Condition;
import io.lanner.trigger.Rule;
import io.lanner.trigger.Trigger;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import tools.jackson.core.JsonGenerator;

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
                                processing(trigger),
                                rule.conditions().isEmpty()
                                        ? "always"
                                        : rule.conditions().stream()
                                                .map(Condition::toString)
                                                .collect(Collectors.joining(" and ")),
                                rule.action(),
                                state));
                if (wantsJson()) {
                    JsonLines.write(shell.out(), json -> write(stored, json));
                }
            }
            if (!wantsJson()) {
                table.print(shell.out());
            }
            return Exit.DONE;
        }
    }

    private static String processing(Trigger trigger) {
        return trigger.processing().name().toLowerCase(Locale.ROOT);
    }

    private static void write(Triggers.Stored stored, JsonGenerator json) {
        Trigger trigger = stored.trigger();
        json.writeStringProperty("name", trigger.name())
                .writeStringProperty("queue", trigger.queue())
                .writeStringProperty("processing", processing(trigger))
                .writeNumberProperty("parallel", trigger.parallel())
                .writeNumberProperty("retries", trigger.retries())
                .writeBooleanProperty("halt", trigger.halts())
                .writeNumberProperty("timeoutMs", trigger.timeout().toMillis())
                .writeBooleanProperty("enabled", trigger.enabled())
                .writeStringProperty("problem", stored.problem().isEmpty() ? null : stored.problem())
                .writeArrayPropertyStart("rules");
        for (Rule rule : trigger.rules()) {
            json.writeStartObject().writeArrayPropertyStart("when");
            rule.conditions().forEach(condition -> json.writeString(condition.toString()));
            json.writeEndArray()
                    .writeStringProperty("action", rule.action().toString())
                    .writeEndObject();
        }
        json.writeEndArray();
    }
}
