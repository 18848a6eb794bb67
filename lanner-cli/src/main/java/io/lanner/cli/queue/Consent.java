package io.lanner.cli.queue;

import io.lanner.cli.shell.Failure;
import io.lanner.cli.shell.Progress;
import io.lanner.cli.shell.Shell;
import io.lanner.cli.shell.Table;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Syntax;
import io.lanner.core.QueueInfo;
import java.util.List;
import java.util.Locale;

/** The {@code --force} option, and the question that is asked without it. */
final class Consent {
    private final Argument<Boolean> force;

    Consent(Syntax syntax) {
        force = syntax.flag("--force", "Do not ask first.");
    }

    /** Returns only if the action, such as "delete", may go ahead. */
    void require(Shell shell, String action, QueueInfo queue) {
        if (force.isGiven()) {
            return;
        }
        String deed = action + " " + queue.path() + " and destroy its " + Progress.count(queue.count(), "message");
        String answer = shell.prompt()
                .ask("Really " + Table.printable(deed) + "? [y/N] ", false)
                .orElseThrow(() -> Failure.usage("this would " + deed + "; add --force to go ahead"));
        if (!List.of("y", "yes").contains(answer.strip().toLowerCase(Locale.ROOT))) {
            throw new Failure("cancelled; nothing was changed");
        }
    }
}
