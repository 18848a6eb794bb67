package io.lanner.cli;

import io.lanner.cli.connect.DataOption;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.shell.ShutdownHook;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.core.MessageQueueException;
import io.lanner.embedded.Host;
import io.lanner.gateway.json.Values;
import io.lanner.server.Server;
import io.lanner.server.ServerOptions;
import io.lanner.server.Setting;
import io.lanner.server.SettingException;
import io.lanner.server.Settings;
import java.io.IOException;
import java.net.InetSocketAddress;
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
                        + " Settings come from flags, then variables such as LANNER_PORT, then DIR/lanner.toml.",
                "",
                "  lanner serve --data /var/lib/lanner --quota 20GiB");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        Path directory = data.directory(shell);
        try (Server server = Server.start(directory, options(directory, shell), shell.environment());
                ShutdownHook hook = new ShutdownHook(() -> stop(server, shell))) {
            announce(server, directory, shell);
            server.host().awaitStop();
            return Exit.DONE;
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

    private void announce(Server server, Path directory, Shell shell) throws IOException {
        Host host = server.host();
        InetSocketAddress address = host.address().orElseThrow();
        String ip = address.getAddress().getHostAddress();
        String url = "lanner://" + (ip.contains(":") ? "[" + ip + "]" : ip) + ":" + address.getPort();
        report(
                shell,
                "ready " + url + " as " + host.name() + " in " + directory
                        + server.ports().entrySet().stream()
                                .map(port ->
                                        ", " + port.getKey().replace("Port", "").toUpperCase(Locale.ROOT)
                                                + (server.gatewaysUseTls() ? "S" : "") + " on port " + port.getValue())
                                .collect(Collectors.joining()),
                json -> {
                    json.writeBooleanProperty("ready", true)
                            .writeStringProperty("url", url)
                            .writeStringProperty("name", host.name())
                            .writeStringProperty("data", directory.toString());
                    server.ports().forEach(json::writeNumberProperty);
                });
    }

    /** Halts, because the JVM would report a requested stop as the failure 143. */
    private static void stop(Server server, Shell shell) {
        Exit exit = Exit.DONE;
        try {
            server.close();
        } catch (MessageQueueException e) {
            shell.complain(e.getMessage());
            exit = Exit.FAILED;
        }
        Runtime.getRuntime().halt(exit.status());
    }
}
