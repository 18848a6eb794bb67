package io.lanner.cli.access;

import io.lanner.QueueManager;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.shell.Table;
import io.lanner.cli.syntax.Command;
import io.lanner.core.TokenInfo;
import io.lanner.core.UserInfo;
import io.lanner.gateway.json.AccessJson;
import io.lanner.gateway.json.JsonLines;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A command that lists things of one kind and takes no arguments, such as {@code lanner user list}. */
public final class ListingCommand<T> extends Command {
    private final Target target = new Target(syntax);
    private final String detail;
    private final Function<QueueManager, Collection<T>> items;
    private final Function<T, JsonLines.Content> json;
    private final Table table;
    private final Function<T, List<String>> row;

    public ListingCommand(
            String detail,
            Function<QueueManager, Collection<T>> items,
            Function<T, JsonLines.Content> json,
            Table table,
            Function<T, List<String>> row) {
        this.detail = detail;
        this.items = items;
        this.json = json;
        this.table = table;
        this.row = row;
    }

    public static Command users() {
        return new ListingCommand<UserInfo>(
                "The owner is not listed. Only an administrator sees other users.",
                manager -> manager.users().list(),
                AccessJson::of,
                new Table().row("NAME", "STATE", "PASSWORD", "GROUPS", "CERTIFICATES"),
                user -> List.of(
                        user.name(),
                        user.disabled() ? "disabled" : "enabled",
                        user.hasPassword() ? "yes" : "no",
                        String.join(" ", user.groups()),
                        String.join(" ", user.certificates())));
    }

    public static Command groups() {
        return new ListingCommand<Map.Entry<String, List<String>>>(
                "An access list can also name everyone, and remote-administrators.",
                manager -> manager.groups().list().entrySet(),
                AccessJson::ofGroup,
                new Table().row("NAME", "MEMBERS"),
                group -> List.of(group.getKey(), String.join("  ", group.getValue())));
    }

    public static Command tokens() {
        return new ListingCommand<TokenInfo>(
                "No secret is kept, so none can be shown. Only an administrator sees other users' tokens.",
                manager -> manager.tokens().list(),
                AccessJson::of,
                new Table().row("NAME", "USER", "EXPIRES", "SCOPE"),
                token -> List.of(
                        token.name(),
                        token.user(),
                        token.expires().toString(),
                        token.scope().entrySet().stream().map(Object::toString).collect(Collectors.joining(" "))));
    }

    @Override
    protected List<String> details() {
        return List.of(detail);
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            for (T item : items.apply(connection.manager())) {
                if (wantsJson()) {
                    JsonLines.write(shell.out(), json.apply(item));
                }
                table.row(row.apply(item).toArray());
            }
            if (!wantsJson()) {
                table.print(shell.out());
            }
            return Exit.DONE;
        }
    }
}
