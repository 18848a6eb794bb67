package io.lanner.cli.directory;

import io.lanner.Sites;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.core.directory.SiteLink;
import io.lanner.gateway.json.Values;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code lanner directory site link} and {@code unlink}. */
final class SiteLinkCommand extends Command {
    private final Argument<String> one = syntax.parameter("SITE", Values::notEmpty, "One site.");
    private final Argument<String> other = syntax.parameter("OTHER", Values::notEmpty, "The other.");
    private final @Nullable Argument<Long> cost;
    private final Target target = new Target(syntax);

    SiteLinkCommand(boolean links) {
        cost = links
                ? syntax.option(
                        "--cost",
                        "N",
                        text -> Values.number(text, 1, SiteLink.HIGHEST_COST),
                        "From 1 to " + SiteLink.HIGHEST_COST + ". Default: 1.")
                : null;
    }

    @Override
    protected List<String> details() {
        return List.of(
                "A link goes both ways. Messages take the path that is up and whose costs add up to the least.",
                "",
                "  lanner directory site link 'New York' London --cost 5");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        try (Connection connection = target.open(shell)) {
            Sites sites = connection.manager().directory().sites();
            if (cost != null) {
                sites.link(one.get(), other.get(), cost.value().orElse(1L).intValue());
            } else {
                sites.unlink(one.get(), other.get());
            }
            return report(
                    shell,
                    (cost != null ? "linked " : "unlinked ") + one.get() + " and " + other.get(),
                    json -> json.writeStringProperty("name", one.get()).writeStringProperty("other", other.get()));
        }
    }
}
