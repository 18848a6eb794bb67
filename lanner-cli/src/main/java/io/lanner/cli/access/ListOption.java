package io.lanner.cli.access;

import io.lanner.Permissions;
import io.lanner.QueueManager;
import io.lanner.cli.syntax.Argument;
import io.lanner.cli.syntax.Syntax;

/** Names an access list. */
final class ListOption {
    private final Argument<String> path;
    private final Argument<Boolean> outgoing;

    ListOption(Syntax syntax) {
        path = syntax.queuePath();
        outgoing = syntax.flag(
                "--outgoing", "The list of the queue in which messages wait here for that one of another machine.");
    }

    String path() {
        return path.get();
    }

    Permissions of(QueueManager manager) {
        return outgoing.isGiven()
                ? manager.outgoing().permissions(path.get())
                : manager.queue(path.get()).permissions();
    }
}
