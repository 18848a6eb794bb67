package io.lanner.cli.move;

import io.lanner.DeadLetters;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Command;
import io.lanner.gateway.json.MessageFilter;
import java.io.IOException;
import java.util.List;

/** {@code lanner deadletter resend}. */
public final class ResendCommand extends Command {
    private final Filter filter = new Filter(syntax);
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "Takes them from both dead-letter queues. Each keeps its id, and its time limits start afresh. One that may have been delivered after all is resent only if --id or --reason outcome-unknown asks for it.",
                "",
                "  lanner deadletter resend --destination warehouse/private$/picks");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            MessageFilter.Resend resend =
                    filter.build().resend(connection.manager().deadLetters());
            DeadLetters.Resent resent = resend.resent();
            long unknown = resend.unknown();
            report(
                    shell,
                    "resent " + Progress.count(resent.count(), "message")
                            + (unknown == 0 ? "" : "; left " + unknown + " that may have been delivered"),
                    json -> json.writeNumberProperty("resent", resent.count()).writeNumberProperty("unknown", unknown));
            connection.mentionUnforwarded(shell);
            resent.refused()
                    .forEach((destination, reason) ->
                            shell.complain("those for " + destination + " stay, since " + reason));
            return resent.refused().isEmpty() ? Exit.DONE : Exit.FAILED;
        }
    }
}
