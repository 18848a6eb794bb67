package io.lanner.cli.connector;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.gateway.connector.Connectors;
import io.lanner.gateway.connector.Kind;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/** {@code lanner connector add}. */
public final class AddConnectorCommand extends Command {
    private final Argument<String> name =
            syntax.parameter("NAME", Function.identity(), "A name for the connector, such as order-mail.");
    private final Argument<Kind> kind =
            syntax.parameter("KIND", text -> Values.named(Kind.class, text), "smtp-out, smtp-in, imap or jms.");
    private final Argument<String> queue =
            syntax.option("--queue", "PATH", Values::notEmpty, "The queue that it takes from, or puts in.");
    private final SettingOptions settings = new SettingOptions(syntax);
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "'lanner serve' runs it. Files are named as the server sees them.",
                "",
                "  lanner connector add inbox smtp-in --port 2525 --queue mail --recipient orders@example.com",
                "  lanner connector add notify smtp-out --queue notices --host smtp.example.com --user shop \\",
                "    --from shop@example.com --to ops@example.com");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        String path = queue.value().orElseThrow(() -> Failure.usage("name its queue with --queue"));
        String password = settings.password(shell).orElse("");
        try (Connection connection = target.open(shell)) {
            new Connectors(connection.manager()).add(name.get(), kind.get(), path, settings.given(), password);
            return report(
                    shell,
                    "added " + name.get()
                            + (connection.running()
                                    ? "; see how it does with: lanner connector list"
                                    : "; it runs once you start: lanner serve"),
                    json -> json.writeStringProperty("name", name.get()));
        }
    }
}
