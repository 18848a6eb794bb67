package io.lanner.cli.trigger;

import io.lanner.Triggers;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.cli.syntax.Syntax;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** {@code lanner trigger rule}, {@code enable}, {@code disable} and {@code remove}. */
public final class ChangeTriggerCommand extends Command {
    private final Argument<String> name = syntax.parameter("NAME", Function.identity(), "The trigger.");
    private final Target target = new Target(syntax);
    private final String done;
    private final String details;
    private final BiConsumer<Triggers, String> change;

    private ChangeTriggerCommand(String done, String details, Function<Syntax, BiConsumer<Triggers, String>> change) {
        this.done = done;
        this.details = details;
        this.change = change.apply(syntax);
    }

    public static Command rule() {
        return new ChangeTriggerCommand(
                "added a rule to", "Each rule that a message meets runs, in the order they were added.", syntax -> {
                    RuleOptions options = new RuleOptions(syntax);
                    return (triggers, name) -> triggers.update(name, trigger -> trigger.withRule(options.rule()));
                });
    }

    public static Command enable() {
        return new ChangeTriggerCommand(
                "enabled",
                "It also starts a trigger that has halted.",
                syntax -> (triggers, name) -> triggers.update(name, trigger -> trigger.withEnabled(true)));
    }

    public static Command disable() {
        return new ChangeTriggerCommand(
                "disabled",
                "Running actions are left to end. A peeking trigger keeps its place.",
                syntax -> (triggers, name) -> triggers.update(name, trigger -> trigger.withEnabled(false)));
    }

    public static Command remove() {
        return new ChangeTriggerCommand(
                "removed", "Running actions are left to end. No message is removed.", syntax -> Triggers::remove);
    }

    @Override
    protected List<String> details() {
        return List.of(details);
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            change.accept(connection.manager().triggers(), name.get());
            return report(shell, done + " " + name.get(), json -> json.writeStringProperty("name", name.get()));
        }
    }
}
