package io.lanner.cli.send;

import io.lanner.MessageBuilder;
import io.lanner.MessageQueue;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import io.lanner.core.address.Address;
import io.lanner.formats.ActiveXMessageFormatter;
import io.lanner.formats.BinaryMessageFormatter;
import io.lanner.formats.XmlMessageFormatter;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** {@code lanner send}. */
public final class SendCommand extends Command {
    private enum Format {
        XML,
        BINARY,
        ACTIVEX
    }

    private final Argument<String> path = syntax.queuePath();
    private final Argument<String> body =
            syntax.optionalParameter("BODY", "The message's text. Default: all of standard input.");
    private final Argument<Path> file =
            syntax.option("--file", "FILE", Values::path, "Send this file's bytes, up to 1 GiB; - is standard input.");
    private final Argument<Boolean> lines = syntax.flag("--lines", "Send each line of standard input as a message.");
    private final Argument<Boolean> atomic = syntax.flag("--atomic", "With --lines: send all of them or none.");
    private final Argument<String> key = syntax.option(
            "--idempotency-key", "KEY", "Skip what an earlier run has sent to this queue under the same key.");
    private final Argument<Boolean> beforeJoin =
            syntax.flag("--before-join", "Take it although its machine is not yet a member.");
    private final Argument<String> also = syntax.repeatable(
            "--also",
            "PATH",
            text -> Address.parse(text).toString(),
            "Send to this queue too, in the same commit. May be repeated.");
    private final Argument<Format> format = syntax.option(
            "--format",
            "FORMAT",
            text -> Values.named(Format.class, text),
            "Write BODY as a .NET string: xml, binary or activex.");
    private final MessageOptions properties = new MessageOptions(syntax);
    private final Target target = new Target(syntax);

    public SendCommand() {
        syntax.exclusive(body, file, lines);
    }

    @Override
    protected List<String> details() {
        return List.of(
                "Exits 0 once everything is on disk, and prints the message's id or the number of lines. If a line is"
                        + " refused, it stops and says how many were sent. Put -- before a BODY that starts with a dash.",
                "",
                "  lanner send orders \"two coffees\" --label table-4",
                "  lanner send offers half-price --time-to-be-received 1h --admin-queue receipts",
                "  lanner send scans --file page.tiff",
                "  lanner send events --lines --idempotency-key monday < monday.log");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        if (atomic.isGiven() && !lines.isGiven()) {
            throw Failure.usage("--atomic needs --lines; a single message is always atomic");
        }
        if (format.isGiven() && !body.isGiven()) {
            throw Failure.usage("--format needs a BODY; a file or standard input is sent as it is");
        }
        MessageBuilder message = properties.builder();
        format.passTo(name -> message.formatter(
                switch (name) {
                    case XML -> new XmlMessageFormatter();
                    case BINARY -> new BinaryMessageFormatter();
                    case ACTIVEX -> new ActiveXMessageFormatter();
                }));
        if (lines.isGiven()) {
            return sendLines(shell, message);
        }
        MessageId id = body.isGiven() ? send(shell, message.body(body.get())) : sendStream(shell, message);
        return report(shell, id.toString(), json -> json.writeStringProperty("id", id.toString()));
    }

    private MessageId sendStream(Shell shell, MessageBuilder message) throws IOException {
        if (!file.isGiven() && shell.inIsTerminal()) {
            throw Failure.usage("there is nothing to send; give a BODY, --file or --lines, or pipe the body in");
        }
        boolean piped = !file.isGiven() || file.get().toString().equals("-");
        try (InputStream stream = piped ? shell.in() : open(file.get());
                Progress progress = Progress.of(shell, "sent")) {
            return send(shell, message.body(progress.watch(stream)));
        }
    }

    private static InputStream open(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new Failure(file + " is a directory; name a file");
        }
        try {
            Limits.checkBody(Files.size(file));
            return Files.newInputStream(file);
        } catch (NoSuchFileException e) {
            throw new Failure("there is no file " + file + "; check the path", e);
        } catch (AccessDeniedException e) {
            throw new Failure("cannot read " + file + "; check its permissions", e);
        }
    }

    private MessageQueue destination(Connection connection) {
        return also.isGiven()
                ? connection
                        .manager()
                        .queueList(Stream.concat(Stream.of(path.get()), also.values().stream())
                                .toArray(String[]::new))
                : connection.manager().queue(path.get());
    }

    private Connection open(Shell shell) {
        Connection connection = target.open(shell);
        try {
            if (beforeJoin.isGiven()) {
                connection.manager().outgoing().expect(destination(connection).path());
            }
            return connection;
        } catch (MessageQueueException e) {
            connection.close();
            throw e;
        }
    }

    private MessageId send(Shell shell, MessageBuilder message) {
        try (Connection connection = open(shell)) {
            MessageQueue queue = destination(connection);
            MessageId id = key.isGiven() ? queue.sendOnce(key.get(), message.build()) : queue.send(message.build());
            connection.mentionUnforwarded(shell);
            return id;
        }
    }

    private Exit sendLines(Shell shell, MessageBuilder message) throws IOException {
        LineSender.Tally tally;
        try (Connection connection = open(shell);
                Progress progress = Progress.ofInput(shell, "sent");
                LineFeed feed = LineFeed.start(shell.in())) {
            LineSender sender = new LineSender(
                    connection.manager(), destination(connection).path(), message, key.value(), progress);
            tally = sender.send(feed, atomic.isGiven());
            connection.mentionUnforwarded(shell);
        }
        String skipped = tally.skipped() == 0 ? "" : "; skipped " + tally.skipped() + " sent before";
        return report(
                shell,
                "sent " + Progress.count(tally.sent(), "message") + " to " + path.get()
                        + (also.isGiven() ? " and " + String.join(" and ", also.values()) : "") + skipped,
                json -> json.writeNumberProperty("sent", tally.sent()).writeNumberProperty("skipped", tally.skipped()));
    }
}
