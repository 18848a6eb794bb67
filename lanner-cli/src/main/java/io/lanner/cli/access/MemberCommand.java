package io.lanner.cli.access;

import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.util.List;

/** {@code lanner group add} and {@code lanner group remove}. */
public final class MemberCommand extends Command {
    private final Argument<String> group = syntax.parameter("GROUP", Values::notEmpty, "The group.");
    private final Argument<String> member =
            syntax.parameter("MEMBER", Values::notEmpty, "A user, MACHINE/USER, machine:NAME, or ldap-group:DN.");
    private final Target target = new Target(syntax);
    private final boolean adds;

    public MemberCommand(boolean adds) {
        this.adds = adds;
    }

    @Override
    protected List<String> details() {
        return List.of(
                "These groups are always there: administrators, creators (may create queues), monitors (may see all counts) and forwarders (may name any response queue).",
                "",
                "  lanner group add tills ldap-group:cn=tills,ou=groups,dc=example,dc=com");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            if (adds) {
                connection.manager().groups().add(group.get(), member.get());
            } else {
                connection.manager().groups().remove(group.get(), member.get());
            }
            return report(
                    shell,
                    (adds ? "added " + member.get() + " to " : "removed " + member.get() + " from ") + group.get(),
                    json -> json.writeStringProperty("name", group.get()).writeStringProperty("member", member.get()));
        }
    }
}
