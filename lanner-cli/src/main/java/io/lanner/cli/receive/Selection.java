package io.lanner.cli.receive;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Syntax;
import io.lanner.core.MessageId;
import io.lanner.gateway.json.Values;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The options with which {@code receive} and {@code peek} choose messages and print them. */
final class Selection {
    final Argument<String> path;
    final Argument<Long> count;
    final Argument<Boolean> all;
    final Argument<Duration> timeout;
    final Argument<Boolean> raw;
    final Argument<Boolean> readable;
    final List<Argument<Lookup>> lookups;

    Selection(Syntax syntax, String timeoutDescription) {
        path = syntax.queuePath();
        count = syntax.option("--count", "N", Values::count, "Up to N messages. Default: 1.");
        all = syntax.flag("--all", "All the messages that are there; none is no error.");
        Argument<Lookup> id = syntax.option(
                "--id",
                "ID",
                text -> new Lookup.ById(MessageId.parse(text)),
                "The message with this id, wherever it stands.");
        Argument<Lookup> correlationId = syntax.option(
                "--correlation-id", "TEXT", Lookup.ByCorrelationId::new, "The first message with this correlation id.");
        Argument<Lookup> lookupId = syntax.option(
                "--lookup-id",
                "PLACE",
                Lookup.ByLookupId::parse,
                "The message at NUMBER, first, last, next:NUMBER or previous:NUMBER.");
        lookups = List.of(id, correlationId, lookupId);
        timeout = syntax.option("--timeout", "DURATION", Values::duration, timeoutDescription);
        raw = syntax.flag("--raw", "Print the bodies' bytes alone, with no newline after each.");
        readable = syntax.flag(
                "--readable",
                "Show .NET's XML, binary and ActiveX bodies as text. It is a view, from which they cannot be rebuilt.");
        syntax.exclusive(count, all, id, correlationId, lookupId);
        syntax.exclusive(lookupId, timeout);
        syntax.exclusive(raw, readable);
    }

    Printer.Style style(boolean json) {
        return Printer.Style.of(raw.isGiven(), readable.isGiven(), json);
    }

    Optional<Lookup> lookup() {
        return lookups.stream().filter(Argument::isGiven).map(Argument::get).findFirst();
    }

    /** The attempt is told how long to wait, and says whether it found the message. */
    Exit lookUp(Connection connection, Lookup lookup, Predicate<Duration> attempt) {
        Duration wait = timeout.value().orElse(Duration.ZERO);
        if (attempt.test(connection.running() ? wait : Duration.ZERO)) {
            return Exit.DONE;
        }
        if (!timeout.isGiven()) {
            throw new Failure(path.get() + " has no message " + lookup
                    + ", or a receiver holds it; list the ids with: lanner peek --all --json");
        }
        if (!wait.isZero() && !connection.running()) {
            throw connection.cannotWait();
        }
        return Exit.NO_MESSAGE;
    }
}
