package io.lanner.cli.directory;

import io.lanner.Controllers;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.cli.syntax.Consent;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code lanner directory controller recover} and {@code lanner directory restore}. */
final class RecoverCommand extends Command {
    private final @Nullable Argument<Path> file;
    private final Consent consent = new Consent(syntax);
    private final Target target = new Target(syntax);

    private RecoverCommand(boolean fromBackup) {
        file = fromBackup ? syntax.parameter("FILE", Values::path, "What lanner directory backup wrote.") : null;
    }

    static Command fromOwnCopy() {
        return new RecoverCommand(false);
    }

    static Command fromBackup() {
        return new RecoverCommand(true);
    }

    @Override
    protected List<String> details() {
        return List.of(
                file == null
                        ? "Run it on one of the controllers that are left: that with the highest version in lanner directory status. If none is, see: lanner directory restore --help"
                        : "For when every controller is lost. Run it on a member, whose own copy is kept if it is newer, or on a new machine.",
                "",
                "Changes that this copy lacks are undone, but for machines that joined or were removed, and public queues. Afterwards remove the lost machines, and add controllers again.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            String name = connection.manager().status().name();
            consent.require(
                    shell,
                    "make " + name + " the only controller, and undo the changes that its copy of the directory lacks");
            Controllers controllers = connection.manager().directory().controllers();
            if (file == null) {
                controllers.recover();
            } else {
                try (InputStream in = Files.newInputStream(file.get())) {
                    controllers.restore(in);
                }
            }
            return report(
                    shell, name + " is the only controller", json -> json.writeStringProperty("controller", name));
        }
    }
}
