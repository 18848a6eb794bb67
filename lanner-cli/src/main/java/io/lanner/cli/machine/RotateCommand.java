package io.lanner.cli.machine;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.cli.syntax.Consent;
import java.io.IOException;
import java.util.List;

/** {@code lanner identity rotate}. */
public final class RotateCommand extends Command {
    private final Argument<Boolean> discardOld =
            syntax.flag("--discard-old", "Also destroy the keys from before the last rotation.");
    private final Consent consent = new Consent(syntax);
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "The new keys take effect when the directory has listed them. Messages that were encrypted for earlier ones can still be read. A backup from before a rotation cannot connect, so make a new one.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            if (discardOld.isGiven()) {
                consent.require(
                        shell, "destroy the old keys, and with them any message that still waits encrypted for one");
            }
            connection.manager().machines().rotateKeys(discardOld.isGiven());
            return report(
                    shell,
                    "made new keys, which take effect when the directory has listed them",
                    json -> json.writeBooleanProperty("rotated", true));
        }
    }
}
