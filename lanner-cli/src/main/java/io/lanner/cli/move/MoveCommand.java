package io.lanner.cli.move;

import io.lanner.MessageQueue;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.util.List;

/** {@code lanner move}. */
public final class MoveCommand extends Command {
    private final Argument<String> from = syntax.queuePath("FROM", "The queue to take them from.");
    private final Argument<String> to = syntax.queuePath("TO", "The queue or subqueue to put them in, on any machine.");
    private final Argument<Long> count =
            syntax.option("--count", "N", Values::count, "At most N messages. Default: all.");
    private final Filter filter = new Filter(syntax);
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "Moves the messages that are there now, in order and with their ids, up to a thousand in each commit. If it is stopped, each message is in one queue or the other. Those that a receiver holds are left.",
                "",
                "  lanner move 'orders;poison' orders",
                "  lanner move orders archive --older-than 7d --label refund");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            MessageQueue source = connection.manager().queue(from.get());
            MessageQueue sink = connection.manager().queue(to.get());
            long moved = filter.build()
                    .of(source)
                    .limit(count.value().orElse(Long.MAX_VALUE))
                    .moveTo(sink);
            connection.mentionUnforwarded(shell);
            return report(
                    shell,
                    "moved " + Progress.count(moved, "message") + " from " + source.path() + " to " + sink.path(),
                    json -> json.writeNumberProperty("moved", moved));
        }
    }
}
