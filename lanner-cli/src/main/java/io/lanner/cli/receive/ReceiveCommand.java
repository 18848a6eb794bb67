package io.lanner.cli.receive;

import io.lanner.ExclusiveReceive;
import io.lanner.MessageQueue;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import java.time.Duration;
import java.util.List;

/** {@code lanner receive}. */
public final class ReceiveCommand extends Command {
    private static final Duration FOR_EVER = Duration.ofMillis(Long.MAX_VALUE);

    private final Selection selection =
            new Selection(syntax, "Stop when no message comes for this long, such as 5s or 0. Default: no limit.");
    private final Argument<Boolean> follow = syntax.flag("--follow", "Keep receiving as messages arrive.");
    private final Argument<Boolean> exclusive =
            syntax.flag("--exclusive", "Keep other receivers out meanwhile, and fail if there is one.");
    private final Argument<Boolean> reject =
            syntax.flag("--reject", "End each message as rejected, so that it becomes a dead letter.");
    private final Argument<String> exec = syntax.remainder(
            "--exec", "COMMAND...", "Run a program for each message. Takes the rest of the line, so put it last.");
    private final Target target = new Target(syntax);

    public ReceiveCommand() {
        syntax.exclusive(selection.count, selection.all, follow);
        selection.lookups.forEach(lookup -> syntax.exclusive(lookup, follow));
        syntax.exclusive(selection.raw, selection.readable, exec);
    }

    @Override
    protected List<String> details() {
        return List.of(
                "A message is removed only after it was written without error, and synced if the output is a file."
                        + " With --exec it is removed when the program exits 0; the program gets the body on standard"
                        + " input and the properties in LANNER_* variables. Exits 3 if no message came in time.",
                "",
                "  lanner receive orders --timeout 5s",
                "  lanner receive events --all > events.log",
                "  lanner receive orders --follow --exec ./ship-order --verbose");
    }

    @Override
    protected Exit run(Shell shell) {
        Printer.Style style = selection.style(wantsJson());
        try (Connection connection = target.open(shell);
                Progress progress = Progress.ofOutput(shell, "received")) {
            if (follow.isGiven() && !connection.running()) {
                throw connection.cannotWait();
            }
            MessageQueue queue = connection.manager().queue(selection.path.get());
            Sink sink = exec.isGiven()
                    ? new Executor(exec.values(), queue.path(), shell.environment())
                    : new Printer(shell.out(), style, progress);
            try (ExclusiveReceive alone = exclusive.isGiven() ? queue.exclusive() : null) {
                Receiver receiver = new Receiver(
                        connection.manager(), alone == null ? queue : alone.queue(), sink, reject.isGiven(), shell);
                Lookup lookup = selection.lookup().orElse(null);
                if (lookup != null) {
                    return selection.lookUp(connection, lookup, wait -> receiver.take(lookup, wait));
                }
                return selection.all.isGiven() ? takeAll(receiver, queue, connection) : takeSome(receiver, connection);
            }
        }
    }

    private Exit takeAll(Receiver receiver, MessageQueue queue, Connection connection) {
        if (selection.timeout.isGiven() && connection.running()) {
            receiver.take(Long.MAX_VALUE, selection.timeout.get());
        } else {
            receiver.take(
                    queue.info().count(), Duration.ZERO); // Counted first, so that a busy sender cannot keep it going.
        }
        return Exit.DONE;
    }

    private Exit takeSome(Receiver receiver, Connection connection) {
        long wanted =
                follow.isGiven() ? Long.MAX_VALUE : selection.count.value().orElse(1L);
        Duration timeout = selection.timeout.value().orElse(FOR_EVER);
        long taken = receiver.take(wanted, connection.running() ? timeout : Duration.ZERO);
        boolean wouldWait = selection.timeout.isGiven() ? taken == 0 && !timeout.isZero() : taken < wanted;
        if (wouldWait && !connection.running()) {
            throw connection.cannotWait();
        }
        return taken == 0 ? Exit.NO_MESSAGE : Exit.DONE;
    }
}
