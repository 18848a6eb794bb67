package io.lanner.cli.outgoing;

import io.lanner.Message;
import io.lanner.Outgoing;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.core.address.Address;
import io.lanner.gateway.json.OutgoingChoice;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/** {@code lanner outgoing redirect}. */
public final class RedirectCommand extends Command {
    private final Choice from = new Choice(syntax, "FROM");
    private final Argument<String> to =
            syntax.parameter("TO", Function.identity(), "A machine, to keep each queue's name; or a queue of one.");
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "What waits, and what is sent to FROM later, goes to TO in the same order. First it lists the messages that FROM may have taken already. Redirect FROM to itself to end it.",
                "",
                "  lanner outgoing redirect warehouse warehouse-2");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            Outgoing outgoing = connection.manager().outgoing();

            for (String path : from.paths(connection.manager())) {
                if (!(Address.parse(path) instanceof Address.Named)) {
                    shell.complain(path + " holds that machine's own messages on their way back, and stays as it is");
                    continue;
                }
                String destination = new OutgoingChoice(to.get()).destinationOf(path);
                // Paused, or more could leave after the list was made.
                outgoing.whilePaused(path, () -> {
                    long inDoubt = listInDoubt(shell, outgoing, path);
                    outgoing.redirect(path, destination);
                    report(
                            shell,
                            "redirected " + path + " to " + destination + ", with " + Progress.count(inDoubt, "message")
                                    + " in doubt",
                            json -> json.writeStringProperty("path", path)
                                    .writeStringProperty("destination", destination));
                });
            }
            return Exit.DONE;
        }
    }

    private long listInDoubt(Shell shell, Outgoing outgoing, String path) throws IOException {
        long count = 0;
        for (Iterator<Message> each = outgoing.inDoubt(path).iterator(); each.hasNext(); count++) {
            Message message = each.next();
            report(
                    shell,
                    "may have reached " + path + " already: " + message.id() + " " + message.label(),
                    json -> json.writeStringProperty("path", path)
                            .writeStringProperty("inDoubt", message.id().toString())
                            .writeStringProperty("label", message.label()));
            message.releaseBody();
        }
        return count;
    }
}
