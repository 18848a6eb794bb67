package io.lanner.cli.access;

import io.lanner.Users;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.core.Trustees;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** {@code lanner user password}. */
public final class PasswordCommand extends Command {
    private final Argument<String> name = syntax.parameter("NAME", Trustees::checkUser, "The user.");
    private final PasswordOption password = new PasswordOption(syntax);
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of("Users may set their own. Connections that used the old one end.");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        Optional<String> secret = password.read(shell);
        try (Connection connection = target.open(shell)) {
            Users users = connection.manager().users();
            secret.ifPresentOrElse(text -> users.setPassword(name.get(), text), () -> users.removePassword(name.get()));
            return report(
                    shell,
                    (secret.isPresent() ? "set" : "removed") + " the password of " + name.get(),
                    json -> json.writeStringProperty("name", name.get()));
        }
    }
}
