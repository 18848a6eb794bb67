package io.lanner.cli.access;

import io.lanner.QueueManager;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;

/** The commands that do one thing to a user, a group, a token or the like, and need only its name. */
public final class NamedCommand extends Command {
    private final Argument<String> name = syntax.parameter("NAME", Values::notEmpty, "Its name.");
    private final Target target = new Target(syntax);
    private final String done;
    private final String detail;
    private final BiConsumer<QueueManager, String> deed;

    public NamedCommand(String done, String detail, BiConsumer<QueueManager, String> deed) {
        this.done = done;
        this.detail = detail;
        this.deed = deed;
    }

    public static Command removeUser() {
        return new NamedCommand(
                "removed the user",
                "Its connections end, its tokens and rights go, and its queues become the owner's.",
                (manager, name) -> manager.users().remove(name));
    }

    public static Command disableUser() {
        return new NamedCommand(
                "disabled the user",
                "Its connections end, and none of its credentials works.",
                (manager, name) -> manager.users().setDisabled(name, true));
    }

    public static Command enableUser() {
        return new NamedCommand(
                "enabled the user",
                "It has the credentials and rights that it had.",
                (manager, name) -> manager.users().setDisabled(name, false));
    }

    public static Command createGroup() {
        return new NamedCommand(
                "created the group",
                "Give it members with group add, and rights with queue grant.",
                (manager, name) -> manager.groups().create(name));
    }

    public static Command deleteGroup() {
        return new NamedCommand(
                "deleted the group",
                "Its entries in access lists go too, those that deny included.",
                (manager, name) -> manager.groups().delete(name));
    }

    public static Command revokeToken() {
        return new NamedCommand(
                "revoked the token",
                "Its connections end.",
                (manager, name) -> manager.tokens().revoke(name));
    }

    @Override
    protected List<String> details() {
        return List.of(detail);
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            deed.accept(connection.manager(), name.get());
            return report(shell, done + " " + name.get(), json -> json.writeStringProperty("name", name.get()));
        }
    }
}
