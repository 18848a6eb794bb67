package io.lanner.cli.access;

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

/** {@code lanner user add}. */
public final class AddUserCommand extends Command {
    private final Argument<String> name = syntax.parameter(
            "NAME",
            Trustees::checkUser,
            "The user's name; enterprise:NAME for one of every member's; or ldap:NAME for one of the directory server's.");
    private final PasswordOption password = new PasswordOption(syntax);
    private final Argument<Boolean> administrator = syntax.flag(
            "--admin", "Let it do everything on this machine; or if it is the enterprise's, wherever it signs in.");
    private final Target target = new Target(syntax);

    @Override
    protected List<String> details() {
        return List.of(
                "A new user may use no queue until it is given the right.",
                "",
                "  lanner user add till-1 --password-stdin < secret.txt",
                "  lanner queue grant orders till-1 send");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        Optional<String> secret = name.get().startsWith(Trustees.LDAP_USER) && !password.isGiven()
                ? Optional.empty()
                : password.read(shell);
        try (Connection connection = target.open(shell)) {
            connection.manager().users().add(name.get(), secret, administrator.isGiven());
            return report(shell, "added the user " + name.get(), json -> json.writeStringProperty("name", name.get()));
        }
    }
}
