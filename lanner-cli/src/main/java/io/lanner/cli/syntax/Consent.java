package io.lanner.cli.syntax;

import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.shell.Table;
import io.lanner.core.QueueInfo;
import java.util.List;
import java.util.Locale;

/** The {@code --force} option, and the question that is asked without it. */
public final class Consent {
    private final Argument<Boolean> force;

    public Consent(Syntax syntax) {
        force = syntax.flag("--force", "Do not ask first.");
    }

    /** Returns only if the action, such as "delete", may go ahead. */
    public void require(Shell shell, String action, QueueInfo queue) {
        require(shell, action + " " + queue.path() + " and destroy its " + Progress.count(queue.count(), "message"));
    }

    public void require(Shell shell, String deed) {
        if (force.isGiven()) {
            return;
        }
        String answer = shell.prompt()
                .ask("Really " + Table.printable(deed) + "? [y/N] ", false)
                .orElseThrow(() -> Failure.usage("this would " + deed + "; add --force to go ahead"));
        if (!List.of("y", "yes").contains(answer.strip().toLowerCase(Locale.ROOT))) {
            throw new Failure("cancelled; nothing was changed");
        }
    }
}
