package io.lanner.cli.directory;

import io.lanner.DistributionLists;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.util.List;

/** {@code lanner directory list add} and {@code remove}. */
final class ListMemberCommand extends Command {
    private final Argument<String> list = syntax.parameter("LIST", Values::notEmpty, "The list's name.");
    private final Argument<String> member = syntax.queuePath("MEMBER", "A queue's address, or List:NAME.");
    private final Target target = new Target(syntax);
    private final boolean adds;

    ListMemberCommand(boolean adds) {
        this.adds = adds;
    }

    @Override
    protected List<String> details() {
        return List.of(
                "A sender needs the right to send to each queue.",
                "",
                "  lanner directory list add stores 'store-7/private$/prices'");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            DistributionLists lists = connection.manager().directory().lists();
            if (adds) {
                lists.add(list.get(), member.get());
            } else {
                lists.remove(list.get(), member.get());
            }
            return report(
                    shell,
                    (adds ? "added " + member.get() + " to " : "removed " + member.get() + " from ") + list.get(),
                    json -> json.writeStringProperty("name", list.get()).writeStringProperty("member", member.get()));
        }
    }
}
