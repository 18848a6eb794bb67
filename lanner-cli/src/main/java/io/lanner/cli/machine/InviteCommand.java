package io.lanner.cli.machine;

import io.lanner.Machines;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** {@code lanner invite}. */
public final class InviteCommand extends Command {
    private final Argument<Duration> validity =
            syntax.option("--valid-for", "DURATION", Values::duration, "How long the token can be used. Default: 24h.");
    private final Argument<String> addresses = syntax.repeatable(
            "--address",
            "HOST:PORT",
            Function.identity(),
            "What the other machine should dial, if not this one's own address.");
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "The token admits one machine, so keep it secret. The first machine to invite becomes the enterprise's first controller, and only controllers invite.",
                "",
                "  lanner serve --name warehouse --bind 0.0.0.0 &",
                "  lanner invite");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            String token = connection
                    .manager()
                    .machines()
                    .invite(validity.value().orElse(Machines.DEFAULT_VALIDITY), addresses.values());
            return report(shell, token, json -> json.writeStringProperty("token", token));
        }
    }
}
