package io.lanner.cli.queue;

import io.lanner.Directory;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.core.directory.QueueCriteria;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** {@code lanner queue move}. */
public final class MoveQueueCommand extends Command {
    private static final Duration POLL = Duration.ofMillis(100);

    private final Argument<String> path = syntax.queuePath("PATH", "The public queue, such as store-7/orders.");
    private final Argument<String> machine = syntax.parameter("MACHINE", Values::notEmpty, "The member to move it to.");
    private final Argument<Duration> wait =
            syntax.option("--wait", "DURATION", Values::duration, "How long to wait for the end. Default: 30s.");
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "Its messages, id, settings and rights go with it. Senders go on, in order, and its old path goes on leading to it. Receivers have to ask again."
                        + " It takes an administrator of both machines. Once it has begun, the move goes on by itself.",
                "",
                "  lanner queue move store-7/orders store-8");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            Directory directory = connection.manager().directory();
            UUID id = directory.move(path.get(), machine.get());
            QueueCriteria there = QueueCriteria.any().withMachine(machine.get());
            long patienceNs = connection.running()
                    ? TimeUnit.NANOSECONDS.convert(wait.value().orElse(Duration.ofSeconds(30)))
                    : 0;
            BooleanSupplier isThere = () ->
                    directory.find(there).stream().anyMatch(queue -> queue.id().equals(id));
            for (long startNs = System.nanoTime();
                    !isThere.getAsBoolean() && System.nanoTime() - startNs < patienceNs; ) {
                LockSupport.parkNanos(POLL.toNanos());
            }
            boolean done = isThere.getAsBoolean();
            return report(
                    shell,
                    done
                            ? "moved " + path.get() + " to " + machine.get()
                            : path.get() + " is moving to " + machine.get()
                                    + "; follow it on its old machine with: lanner directory status",
                    json -> json.writeStringProperty("id", id.toString()).writeBooleanProperty("moved", done));
        }
    }
}
