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
import io.lanner.cli.syntax.Values;
import io.lanner.core.Limits;
import io.lanner.core.MessageId;
import io.lanner.core.MessageQueueException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** {@code lanner send}. */
public final class SendCommand extends Command {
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
                "  lanner send scans --file page.tiff",
                "  lanner send events --lines --idempotency-key monday < monday.log");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        if (atomic.isGiven() && !lines.isGiven()) {
            throw Failure.usage("--atomic needs --lines; a single message is always atomic");
        }
        MessageBuilder message = properties.builder();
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

    private Connection open(Shell shell) {
        Connection connection = target.open(shell);
        try {
            if (beforeJoin.isGiven()) {
                connection.manager().outgoing().expect(path.get());
            }
            return connection;
        } catch (MessageQueueException e) {
            connection.close();
            throw e;
        }
    }

    private MessageId send(Shell shell, MessageBuilder message) {
        try (Connection connection = open(shell)) {
            MessageQueue queue = connection.manager().queue(path.get());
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
            LineSender sender = new LineSender(connection.manager(), path.get(), message, key.value(), progress);
            tally = sender.send(feed, atomic.isGiven());
            connection.mentionUnforwarded(shell);
        }
        String skipped = tally.skipped() == 0 ? "" : "; skipped " + tally.skipped() + " sent before";
        return report(
                shell,
                "sent " + Progress.count(tally.sent(), "message") + " to " + path.get() + skipped,
                json -> json.writeNumberProperty("sent", tally.sent()).writeNumberProperty("skipped", tally.skipped()));
    }
}
