package io.lanner.cli.access;

import io.lanner.Permissions;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.core.AccessList;
import io.lanner.core.MessageQueueException;
import io.lanner.core.Rights;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code lanner queue grant}, {@code deny} and {@code revoke}. */
public final class GrantCommand extends Command {
    /** Which of the three it is. */
    public enum Verb {
        GRANT,
        DENY,
        REVOKE
    }

    private static final String RIGHTS = "With commas between: send, peek, receive, manage, or MSMQ's names.";

    private final ListOption list = new ListOption(syntax);
    private final Argument<String> trustee =
            syntax.parameter("USER", Values::notEmpty, "A user, a group, a machine, or MACHINE/USER.");
    private final Argument<String> rights;
    private final @Nullable Argument<Boolean> only;
    private final Target target = new Target(syntax);
    private final Verb verb;

    public GrantCommand(Verb verb) {
        this.verb = verb;
        this.rights = verb == Verb.REVOKE
                ? syntax.optionalParameter("RIGHTS", RIGHTS + " Default: all.")
                : syntax.parameter("RIGHTS", Values::notEmpty, RIGHTS);
        this.only = verb == Verb.GRANT ? syntax.flag("--only", "Replace whatever it was allowed or denied.") : null;
    }

    @Override
    protected List<String> details() {
        return List.of(
                "A denial beats any grant, and revoke undoes either. A change holds at once, for open connections too, and for the queue's journal and subqueues.",
                "",
                "  lanner queue grant picks shop/till-1 send",
                "  lanner queue deny picks machine:store-7 send");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        rights.passTo(Rights::parse);
        Rights which = rights.value().map(Rights::parse).orElse(Rights.MANAGE);
        try (Connection connection = target.open(shell)) {
            Permissions permissions = list.of(connection.manager());
            Optional<AccessList> before = verb == Verb.REVOKE ? visible(permissions) : Optional.empty();
            switch (verb) {
                case GRANT -> grant(permissions, which);
                case DENY -> permissions.deny(trustee.get(), which);
                case REVOKE -> permissions.revoke(trustee.get(), which);
            }
            if (before.isPresent() && before.equals(visible(permissions))) {
                throw new Failure("the list of " + list.path() + " has no such entry for " + trustee.get()
                        + "; to stop one who gets in through a group, use: lanner queue deny");
            }
            String done = verb == Verb.GRANT ? "granted " : verb == Verb.DENY ? "denied " : "revoked ";
            return report(
                    shell,
                    done + (rights.isGiven() ? which : "all") + " for " + trustee.get() + " on " + list.path(),
                    json -> json.writeStringProperty("path", list.path())
                            .writeStringProperty("trustee", trustee.get())
                            .writeStringProperty("rights", which.toString()));
        }
    }

    private void grant(Permissions permissions, Rights which) {
        if (only != null && only.isGiven()) {
            permissions.set(trustee.get(), which);
        } else {
            permissions.allow(trustee.get(), which);
        }
    }

    /** One may have the right to change a list, and not that to see it. */
    private static Optional<AccessList> visible(Permissions permissions) {
        try {
            return Optional.of(permissions.list());
        } catch (MessageQueueException saidByTheChangeIfItMatters) {
            return Optional.empty();
        }
    }
}
