package io.lanner.cli.connector;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.cli.syntax.Syntax;
import io.lanner.gateway.connector.Connectors;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** {@code lanner connector set}, {@code enable}, {@code disable} and {@code remove}. */
public final class ChangeConnectorCommand extends Command {
    private interface Step {
        BiConsumer<Connectors, String> prepare(Shell shell) throws IOException;
    }

    private final Argument<String> name = syntax.parameter("NAME", Function.identity(), "The connector.");
    private final Target target = new Target(syntax);
    private final String done;
    private final String details;
    private final Step step;

    private ChangeConnectorCommand(String done, String details, Function<Syntax, Step> step) {
        this.done = done;
        this.details = details;
        this.step = step.apply(syntax);
    }

    public static Command set() {
        return new ChangeConnectorCommand(
                "changed",
                "What is not given stays, and an empty value takes a setting away. It then starts afresh.",
                syntax -> {
                    SettingOptions settings = new SettingOptions(syntax);
                    return shell ->
                            change(new Connectors.Change(settings.given(), settings.password(shell), Optional.empty()));
                });
    }

    public static Command enable() {
        return switched(true, "enabled", "One that is waiting to try again does so at once.");
    }

    public static Command disable() {
        return switched(false, "disabled", "The mail or the batch that is under way is left to end.");
    }

    private static Command switched(boolean enabled, String done, String details) {
        return new ChangeConnectorCommand(
                done,
                details,
                syntax -> shell -> change(new Connectors.Change(Map.of(), Optional.empty(), Optional.of(enabled))));
    }

    public static Command remove() {
        return new ChangeConnectorCommand("removed", "No message is removed.", syntax -> shell -> Connectors::remove);
    }

    private static BiConsumer<Connectors, String> change(Connectors.Change change) {
        return (connectors, name) -> connectors.change(name, change);
    }

    @Override
    protected List<String> details() {
        return List.of(details);
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        BiConsumer<Connectors, String> change = step.prepare(shell);
        try (Connection connection = target.open(shell)) {
            change.accept(new Connectors(connection.manager()), name.get());
            return report(shell, done + " " + name.get(), json -> json.writeStringProperty("name", name.get()));
        }
    }
}
