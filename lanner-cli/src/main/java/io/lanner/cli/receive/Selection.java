package io.lanner.cli.receive;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Syntax;
import io.lanner.cli.syntax.Values;
import io.lanner.core.MessageId;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/** The options with which {@code receive} and {@code peek} choose messages and print them. */
final class Selection {
    private static final Duration LOOK_AGAIN_AFTER = Duration.ofMillis(100);

    final Argument<String> path;
    final Argument<Long> count;
    final Argument<Boolean> all;
    final Argument<MessageId> id;
    final Argument<Duration> timeout;
    final Argument<Boolean> raw;

    Selection(Syntax syntax, String timeoutDescription) {
        path = syntax.queuePath();
        count = syntax.option("--count", "N", Values::count, "Up to N messages. Default: 1.");
        all = syntax.flag("--all", "All the messages that are there; none is no error.");
        id = syntax.option("--id", "ID", MessageId::parse, "The message with this id, wherever it stands.");
        timeout = syntax.option("--timeout", "DURATION", Values::duration, timeoutDescription);
        raw = syntax.flag("--raw", "Print the bodies' bytes alone, with no newline after each.");
        syntax.exclusive(count, all, id);
    }

    /** Repeats an attempt on the message with the id until it succeeds or the timeout, if there is one, has passed. */
    Exit lookUp(Connection connection, Function<MessageId, Boolean> attempt) {
        long startNs = System.nanoTime();
        while (!attempt.apply(id.get())) {
            if (!timeout.isGiven()) {
                throw new Failure(path.get() + " has no message " + id.get()
                        + ", or a receiver holds it; list the ids with: lanner peek --all --json");
            }
            if (Duration.ofNanos(System.nanoTime() - startNs).compareTo(timeout.get()) >= 0) {
                return Exit.NO_MESSAGE;
            }
            if (!connection.running()) {
                throw connection.cannotWait();
            }
            LockSupport.parkNanos(LOOK_AGAIN_AFTER.toNanos());
        }
        return Exit.DONE;
    }
}
