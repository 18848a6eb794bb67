package io.lanner.cli.directory;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.cli.syntax.Consent;
import io.lanner.gateway.json.Values;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;

/** {@code lanner directory backup}. */
final class BackupCommand extends Command {
    private final Argument<Path> file = syntax.parameter("FILE", Values::path, "Where to write it.");
    private final Consent consent = new Consent(syntax);
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "Run it on a controller. Whoever has the file can pose as any member, so guard it. It has no messages.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        Path path = file.get().toAbsolutePath();
        if (Files.isDirectory(path) || !Files.isDirectory(Objects.requireNonNull(path.getParent()))) {
            throw Failure.usage("FILE: name a file in a directory that exists");
        } else if (Files.exists(path)) {
            consent.require(shell, "replace " + path);
        }
        try (Connection connection = target.open(shell)) {
            Path draft =
                    Files.createTempFile(path.getParent(), ".lanner-", ".part"); // Only its owner can read such a file.
            try {
                try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
                    connection.manager().directory().controllers().backup(out);
                    out.getFD().sync();
                }
                Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
            return report(shell, "wrote " + path, json -> json.writeStringProperty("file", path.toString()));
        }
    }
}
