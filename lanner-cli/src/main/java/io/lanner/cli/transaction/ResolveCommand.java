package io.lanner.cli.transaction;

import io.lanner.PreparedTransactions;
import io.lanner.cli.connect.Connection;
import io.lanner.cli.connect.Target;
import io.lanner.cli.shell.Exit;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Command;
import io.lanner.cli.syntax.Consent;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** {@code lanner transaction resolve}. */
public final class ResolveCommand extends Command {
    private final Argument<String> xid = syntax.parameter(
            "XID",
            text -> text.strip().toLowerCase(Locale.ROOT),
            "The transaction, as 'lanner transaction list' shows it.");
    private final Argument<Boolean> commit = syntax.flag("--commit", "Remove what it received, and send what it sent.");
    private final Argument<Boolean> rollback =
            syntax.flag("--rollback", "Put back what it received, and drop what it sent.");
    private final Argument<Boolean> forget =
            syntax.flag("--forget", "Drop the record of one that was resolved, if its coordinator will never return.");
    private final Consent consent = new Consent(syntax);
    private final Target target = new Target(syntax);

    public ResolveCommand() {
        syntax.exclusive(commit, rollback, forget);
    }

    @Override
    protected List<String> details() {
        return List.of(
                "Only for when the coordinator is lost. First find out what the database did with the same global id, and do the same.",
                "",
                "  lanner transaction resolve 131077:00ff12:0a01 --commit");
    }

    @Override
    protected Exit run(Shell shell) throws IOException {
        if (!commit.isGiven() && !rollback.isGiven() && !forget.isGiven()) {
            throw Failure.usage("say how: --commit, --rollback or --forget");
        }
        try (Connection connection = target.open(shell)) {
            PreparedTransactions prepared = connection.manager().prepared();
            if (forget.isGiven()) {
                prepared.forget(xid.get());
            } else {
                consent.require(
                        shell, (commit.isGiven() ? "commit " : "roll back ") + xid.get() + " without its coordinator");
                prepared.resolve(xid.get(), commit.isGiven());
            }
            String done = forget.isGiven() ? "forgot" : commit.isGiven() ? "committed" : "rolled back";
            return report(shell, done + " " + xid.get(), json -> json.writeStringProperty("xid", xid.get()));
        }
    }
}
