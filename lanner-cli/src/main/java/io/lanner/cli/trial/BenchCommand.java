package io.lanner.cli.trial;

import io.lanner.QueueManager;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.core.ByteSizes;
import io.lanner.core.Limits;
import io.lanner.embedded.EmbeddedOptions;
import io.lanner.embedded.Host;
import io.lanner.gateway.json.Sizes;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;

/** {@code lanner bench}. */
public final class BenchCommand extends Command {
    private final Argument<Integer> size = syntax.option(
            "--size", "SIZE", BenchCommand::bodyBytes, "Each body's size, from 8 bytes to 1MiB. Default: 1KiB.");
    private final Argument<Duration> duration =
            syntax.option("--duration", "DURATION", Values::duration, "How long each workload sends. Default: 2s.");
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "Runs four workloads over TCP, each with a sender and a receiver, and fails if a message is lost,"
                        + " repeated or out of order. It uses a scratch queue of the running queue manager, or if none runs, a"
                        + " scratch queue manager in the temporary directory. Short runs include the JVM's warm-up.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Scratch scratch = new Scratch()) {
            Optional<Connection> running = target.findRunning(shell);
            Connection sender = running.orElseGet(() -> startScratchManager(scratch));
            scratch.atEnd(sender::close);
            QueueManager receiver =
                    running.isPresent() ? target.open(shell).manager() : QueueManager.connect(Path.of(sender.place()));
            scratch.atEnd(receiver::close);

            String path = receiver.createQueue("bench-" + UUID.randomUUID()).path();
            scratch.atEnd(() -> receiver.deleteQueue(path));
            int bodyBytes = size.value().orElse(1024);
            if (!wantsJson()) {
                String whose = running.isPresent() ? "the queue manager at " : "a scratch queue manager in ";
                shell.out()
                        .line("Sending and receiving bodies of " + ByteSizes.format(bodyBytes) + " through " + whose
                                + sender.place());
            }
            for (Workload workload : Workload.values()) {
                Measurement.Result result;
                try (Progress progress = Progress.of(shell, workload.title + ":")) {
                    result = new Measurement(workload, path, bodyBytes)
                            .run(sender.manager(), receiver, duration.value().orElse(Duration.ofSeconds(2)), progress);
                }
                print(shell, workload, result, bodyBytes);
            }
            return Exit.DONE;
        }
    }

    private static Connection startScratchManager(Scratch scratch) {
        Path directory = scratch.directory().resolve("data");
        Host host = Host.start(directory, EmbeddedOptions.defaults());
        scratch.atEnd(host::close);
        return new Connection(QueueManager.connect(directory), directory.toString(), true);
    }

    private void print(Shell shell, Workload workload, Measurement.Result result, int bodyBytes) throws IOException {
        long perSecond = Math.round(result.perSecond());
        String text = String.format(
                Locale.ROOT,
                "%-24s %,10d messages/s %12s/s   %,d checked",
                workload.title,
                perSecond,
                ByteSizes.format(perSecond * bodyBytes),
                result.messages());
        report(
                shell,
                text,
                json -> json.writeStringProperty("workload", workload.title)
                        .writeNumberProperty("bodyBytes", bodyBytes)
                        .writeNumberProperty("messages", result.messages())
                        .writeNumberProperty("messagesPerSecond", perSecond));
    }

    private static int bodyBytes(String text) {
        long bytes = Sizes.parse(text);
        if (bytes < Long.BYTES || bytes > Limits.INLINE_BODY_BYTES) {
            throw new IllegalArgumentException("'" + text + "' is not from 8 bytes to 1MiB");
        }
        return (int) bytes;
    }
}
