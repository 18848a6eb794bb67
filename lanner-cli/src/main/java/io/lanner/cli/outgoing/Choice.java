package io.lanner.cli.outgoing;

import io.lanner.QueueManager;
import io.lanner.cli.shell.Failure;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Syntax;
import io.lanner.gateway.json.OutgoingChoice;
import java.util.List;

/** An argument that names one outgoing queue by its address, or all those for a machine by its bare name. */
final class Choice {
    private final Argument<OutgoingChoice> choice;

    Choice(Syntax syntax, String label) {
        choice = syntax.parameter(
                label, OutgoingChoice::new, "A machine, for all its queues; or one, such as warehouse/private$/picks.");
    }

    List<String> paths(QueueManager manager) {
        List<String> paths = choice.get().paths(manager.outgoing());
        if (paths.isEmpty()) {
            throw new Failure("there is no outgoing queue for " + choice.get().text()
                    + "; see the names with: lanner outgoing list");
        }
        return paths;
    }
}
