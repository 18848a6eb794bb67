package io.lanner.cli.receive;

import io.lanner.Message;
import io.lanner.MessageQueue;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Command;
import java.io.IOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code lanner peek}. */
public final class PeekCommand extends Command {
    private final Selection selection =
            new Selection(syntax, "Wait this long for a first message, such as 5s. Default: 0.");
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "Messages come in the order in which they would be received. Those that a receiver holds are passed"
                        + " over. Exits 3 if there is none, except with --all.",
                "",
                "  lanner peek orders --count 10 --json");
    }

    @Override
    protected Exit run(Shell shell) {
        Printer.Style style = selection.style(wantsJson());
        try (Connection connection = target.open(shell);
                Progress progress = Progress.ofOutput(shell, "read")) {
            MessageQueue queue = connection.manager().queue(selection.path.get());
            Printer printer = new Printer(shell.out(), style, progress);
            Lookup lookup = selection.lookup().orElse(null);
            if (lookup != null) {
                return selection.lookUp(connection, lookup, wait -> print(lookup.peek(queue, wait).stream(), printer));
            }
            boolean found = print(select(queue, connection), printer);
            return found || selection.all.isGiven() ? Exit.DONE : Exit.NO_MESSAGE;
        }
    }

    private Stream<Message> select(MessageQueue queue, Connection connection) {
        long wanted = selection.all.isGiven()
                ? Long.MAX_VALUE
                : selection.count.value().orElse(1L);
        Duration timeout = selection.timeout.value().orElse(Duration.ZERO);
        if (wanted > 1 && timeout.isZero()) {
            return queue.browse().limit(wanted);
        }
        Optional<Message> first = queue.peek(connection.running() ? timeout : Duration.ZERO);
        if (first.isEmpty() && !timeout.isZero() && !connection.running()) {
            throw connection.cannotWait();
        }
        return wanted == 1 || first.isEmpty() ? first.stream() : queue.browse().limit(wanted);
    }

    /** False if there were none. */
    private static boolean print(Stream<Message> messages, Printer printer) {
        Iterator<Message> each = messages.iterator();
        boolean any = each.hasNext();
        try {
            while (each.hasNext()) {
                printer.print(each.next());
            }
        } catch (IOException e) {
            throw new Failure("cannot write the output (" + e.getMessage() + ")", e);
        }
        return any;
    }
}
