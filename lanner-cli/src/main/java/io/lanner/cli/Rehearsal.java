package io.lanner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.trial.Scratch;
import io.lanner.server.Server;
import io.lanner.server.ServerOptions;
import io.lanner.server.Setting;
import io.lanner.server.Settings;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Runs the everyday commands against a scratch queue manager. The launcher runs it once for each build and JDK, and has
 * the JVM archive the classes that it loaded, so that later starts skip parsing and verifying them.
 */
public final class Rehearsal {
    private static final List<String> COMMANDS = List.of(
            "queue create q --transactional --label text",
            "send q text --label text --priority 3",
            "send q text --json --idempotency-key key",
            "send q --lines",
            "send q",
            "status",
            "status --json",
            "queue list",
            "directory find --label text",
            "queue show q --json",
            "peek q",
            "export q -",
            "peek q --all --json",
            "receive q --timeout 1s",
            "receive q --count 1 --json",
            "receive q --all",
            "queue purge q --force",
            "queue delete q --force");

    private Rehearsal() {}

    public static void main(String[] arguments) throws IOException {
        Main.configureLibraries();
        try (Scratch scratch = new Scratch()) {
            Path data = scratch.directory().resolve("data");
            run("serve --help", data);
            run("queue create offline", data);
            run("serve --port 0 --until-input-ends", data);
            ServerOptions options = Settings.resolve(data, Map.of(Setting.PORT, "0"), Map.of(), Optional.empty());
            scratch.atEnd(Server.start(data, options, Map.of())::close);
            for (String command : COMMANDS) {
                run(command, data);
            }
        }
    }

    private static void run(String command, Path data) throws IOException {
        Shell real = Shell.ofProcess();
        Shell shell = new Shell(
                new ByteArrayInputStream("a\nb\n".getBytes(UTF_8)),
                real.out(),
                real.err(),
                Map.of("LANNER_DATA", data.toString()),
                "",
                real.prompt());
        if (Lanner.run(List.of(command.split(" ")), shell) != Exit.DONE) {
            throw new IOException("'" + command + "' failed");
        }
    }
}
