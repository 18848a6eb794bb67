package io.lanner.cli;

import io.lanner.cli.connect.DataOption;
import io.lanner.cli.log.ServerLog;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.shell.StopRequests;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.client.Endpoints;
import io.lanner.core.ErrorCode;
import io.lanner.core.MessageQueueException;
import io.lanner.gateway.json.Values;
import io.lanner.server.ServerOptions;
import io.lanner.server.Serving;
import io.lanner.server.Setting;
import io.lanner.server.SettingException;
import io.lanner.server.Settings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** {@code lanner serve}. */
final class ServeCommand extends Command {
    private final DataOption data = new DataOption(syntax);
    private final Argument<Path> config = syntax.option(
            "--config", "FILE", Values::path, "Read settings from this file in place of DIR/lanner.toml.");
    private final Argument<Boolean> untilInputEnds =
            syntax.flag("--until-input-ends", "Stop cleanly when standard input ends, as on SIGTERM.");
    private final Map<Setting, Argument<String>> settings = new EnumMap<>(Setting.class);

    ServeCommand() {
        for (Setting setting : Setting.values()) {
            settings.put(setting, syntax.option(setting.flag(), setting.valueLabel(), setting.description()));
        }
    }

    @Override
    protected List<String> details() {
        return List.of(
                "Prints a line that starts with 'ready' once it accepts work, and stops cleanly on SIGTERM or Ctrl-C."
                        + " It logs to DIR/logs. Settings come from flags, then variables such as LANNER_PORT, then DIR/lanner.toml.",
                "",
                "  lanner serve --data /var/lib/lanner --quota 20GiB",
                "  lanner serve --name orders --bind 0.0.0.0 --replicas a:18011,b:18011,c:18011 \\",
                "    --replica-address a:18011 --replica-secret-file /etc/lanner/secret");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        Path directory = data.directory(shell);
        try (StopRequests requests = new StopRequests()) {
            ServerOptions options = options(directory, shell);
            if (untilInputEnds.isGiven()) {
                requests.includeEndOf(shell.in());
            }
            try (ServerLog log = ServerLog.open(options.logs(), shell.err())) {
                serve(directory, options, shell, new Stopping(requests, options.stopTimeout(), log), log);
            }
        }
        return Exit.DONE;
    }

    private void serve(Path directory, ServerOptions options, Shell shell, Stopping stopping, ServerLog log)
            throws IOException {
        Serving server = start(directory, options, shell, log);
        try {
            announce(server, directory, shell);
        } catch (IOException nobodyReads) {
            server.close();
            throw nobodyReads;
        }
        // After the announcement, so that opening the files delays nobody.
        log.info("Started lanner " + Lanner.version() + " on Java " + Runtime.version() + ", process "
                + ProcessHandle.current().pid() + ": " + describe(server, directory));
        log.openFiles(directory);
        try {
            stopping.await(server);
            log.info("Stopped cleanly");
        } catch (RuntimeException e) {
            log.failure("Stopped on a failure: " + e.getMessage(), e);
            throw e;
        }
    }

    private static Serving start(Path directory, ServerOptions options, Shell shell, ServerLog log) {
        // A clean stop removes it.
        if (Files.exists(directory.resolve(Endpoints.FILE))) {
            log.info("The last run did not stop cleanly; recovering");
        }
        try {
            return Serving.start(directory, options, shell.environment());
        } catch (MessageQueueException e) {
            // The log of a locked directory is another server's, and a mistake should leave no new directory.
            if (e.code() != ErrorCode.DATA_DIRECTORY_LOCKED && Files.isDirectory(directory.resolve("store"))) {
                log.failure("Could not start: " + e.getMessage(), null);
                log.openFiles(directory);
            }
            throw e;
        }
    }

    private ServerOptions options(Path directory, Shell shell) {
        Map<Setting, String> flags = new EnumMap<>(Setting.class);
        settings.forEach((setting, argument) -> argument.value().ifPresent(text -> flags.put(setting, text)));
        Optional<Path> file =
                config.value().or(() -> shell.variable("LANNER_CONFIG").map(Path::of));
        try {
            return Settings.resolve(directory, flags, shell.environment(), file);
        } catch (SettingException e) {
            String message = String.valueOf(e.getMessage());
            throw e.isInFlag() ? Failure.usage(message) : new Failure(message, e);
        }
    }

    private void announce(Serving server, Path directory, Shell shell) throws IOException {
        report(shell, "ready " + describe(server, directory), json -> {
            json.writeBooleanProperty("ready", true)
                    .writeStringProperty("url", url(server))
                    .writeStringProperty("name", server.name())
                    .writeStringProperty("data", directory.toString());
            server.ports().forEach(json::writeNumberProperty);
        });
    }

    private static String describe(Serving server, Path directory) {
        return url(server) + " as " + server.name() + " in " + directory
                + server.ports().entrySet().stream()
                        .map(port -> ", " + port.getKey().replace("Port", "").toUpperCase(Locale.ROOT)
                                + (server.usesTls(port.getKey()) ? "S" : "") + " on port " + port.getValue())
                        .collect(Collectors.joining());
    }

    private static String url(Serving server) {
        InetSocketAddress address = server.address();
        String ip = address.getAddress().getHostAddress();
        return "lanner://" + (ip.contains(":") ? "[" + ip + "]" : ip) + ":" + address.getPort();
    }
}
